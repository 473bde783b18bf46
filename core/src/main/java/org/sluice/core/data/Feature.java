package org.sluice.core.data;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/**
 * One input column.
 *
 * @param levels for a category, the text that each code 0, 1, ... stands for; empty for a number
 */
public record Feature(String name, List<String> levels) implements Serializable {
    public Feature {
        Objects.requireNonNull(name);
        levels = List.copyOf(levels);
    }

    public static Feature number(String name) {
        return new Feature(name, List.of());
    }

    public boolean categorical() {
        return !levels.isEmpty();
    }
}

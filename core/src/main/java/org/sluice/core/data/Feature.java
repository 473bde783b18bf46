package org.sluice.core.data;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.sluice.core.Decimals;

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

    /** A value as a file would hold it: a category's text, or a plain number. Empty if it is missing. */
    public String text(float value) {
        if (categorical()) {
            return value >= 0 && value < levels.size() ? levels.get((int) value) : "";
        }
        return Float.isNaN(value) ? "" : Decimals.plain(value);
    }
}

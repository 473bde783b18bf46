package org.sluice.core.data;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.sluice.core.Decimals;

/**
 * One input column.
 *
 * @param name the column's name
 * @param levels for a category, the text that each code 0, 1, ... stands for; empty for a number
 */
public record Feature(String name, List<String> levels) implements Serializable {
    /** Copies the levels. */
    public Feature {
        Objects.requireNonNull(name);
        levels = List.copyOf(levels);
    }

    /**
     * {@return a feature that holds numbers}
     * @param name the column's name
     */
    public static Feature number(String name) {
        return new Feature(name, List.of());
    }

    /** {@return whether its values are codes of {@link #levels()}} */
    public boolean categorical() {
        return !levels.isEmpty();
    }

    /**
     * {@return a value as a file would hold it: a category's text, or a plain number} Empty if it is missing.
     * @param value a cell of this feature
     */
    public String text(float value) {
        if (categorical()) {
            return value >= 0 && value < levels.size() ? levels.get((int) value) : "";
        }
        return Float.isNaN(value) ? "" : Decimals.plain(value);
    }
}

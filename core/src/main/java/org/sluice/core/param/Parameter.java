package org.sluice.core.param;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.sluice.core.Decimals;

/**
 * One setting's declaration. A value's {@code toString()} must parse back to an equal value.
 *
 * @param expects the allowed values, in words that follow "must be"
 * @param parser throws {@link IllegalArgumentException} on a value that is not allowed
 * @param searchSpace what a search tries by default, as {@code --space} takes it: {@code a,b,c}, {@code 4..32:4} (ends
 *     included) or {@code log:1e-4..1:5} (five geometric steps); empty to leave the parameter alone
 */
public record Parameter<T>(
        String name,
        T defaultValue,
        String expects,
        Function<String, T> parser,
        String description,
        String searchSpace) {

    public static Parameter<Integer> integer(String name, int defaultValue, int min, int max, String description) {
        return custom(
                name,
                defaultValue,
                "a whole number from " + min + " to " + max,
                text -> {
                    int value = Integer.parseInt(text);
                    return allowed(value, value >= min && value <= max);
                },
                description);
    }

    public static Parameter<Double> real(String name, double defaultValue, double min, double max, String description) {
        return custom(
                name,
                defaultValue,
                "a number from " + Decimals.plain(min) + " to " + Decimals.plain(max),
                text -> {
                    double value = new BigDecimal(text).doubleValue();
                    return allowed(value, value >= min && value <= max);
                },
                description);
    }

    /** One of some lower-case words; the first is the default. */
    public static Parameter<String> choice(String name, List<String> choices, String description) {
        return custom(
                name,
                choices.get(0),
                String.join(" or ", choices),
                text -> {
                    String value = text.toLowerCase(Locale.ROOT);
                    return allowed(value, choices.contains(value));
                },
                description);
    }

    public static <T> Parameter<T> custom(
            String name, T defaultValue, String expects, Function<String, T> parser, String description) {
        return new Parameter<>(name, defaultValue, expects, parser, description, "");
    }

    /** The same parameter, which a search varies over {@code space} by default. */
    public Parameter<T> searched(String space) {
        return new Parameter<>(name, defaultValue, expects, parser, description, space);
    }

    /** The same parameter with another learner's default. */
    public Parameter<T> withDefault(T value) {
        return new Parameter<>(name, value, expects, parser, description, searchSpace);
    }

    private static <T> T allowed(T value, boolean isAllowed) {
        if (!isAllowed) {
            throw new IllegalArgumentException(value + " is out of range");
        }
        return value;
    }
}

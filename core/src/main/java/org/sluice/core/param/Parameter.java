package org.sluice.core.param;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.sluice.core.Decimals;

/**
 * One setting's declaration. A value's {@code toString()} must parse back to an equal value.
 *
 * @param <T> the type of its values
 * @param name its name, as in {@code --set MODEL.NAME=VALUE}
 * @param defaultValue its value unless one is set
 * @param expects the allowed values, in words that follow "must be"
 * @param parser throws {@link IllegalArgumentException} on a value that is not allowed
 * @param description one line for help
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

    /**
     * {@return a parameter that takes whole numbers}
     * @param name its name in {@code --set}
     * @param defaultValue its value unless one is set
     * @param min the least that is allowed
     * @param max the most that is allowed
     * @param description one line for help
     */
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

    /**
     * {@return a parameter that takes any number in a range}
     * @param name its name in {@code --set}
     * @param defaultValue its value unless one is set
     * @param min the least that is allowed
     * @param max the most that is allowed
     * @param description one line for help
     */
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

    /**
     * {@return a parameter that takes one of some words}
     * @param name its name in {@code --set}
     * @param choices the words, in lower case; the first is the default
     * @param description one line for help
     */
    public static Parameter<String> choice(String name, List<String> choices, String description) {
        return custom(
                name,
                choices.getFirst(),
                String.join(" or ", choices),
                text -> {
                    String value = text.toLowerCase(Locale.ROOT);
                    return allowed(value, choices.contains(value));
                },
                description);
    }

    /**
     * {@return a parameter of any type}
     * @param <T> the type of its values, whose {@code toString()} the parser must read
     * @param name its name in {@code --set}
     * @param defaultValue its value unless one is set
     * @param expects the allowed values, in words that follow "must be"
     * @param parser throws {@link IllegalArgumentException} on a value that is not allowed
     * @param description one line for help
     */
    public static <T> Parameter<T> custom(
            String name, T defaultValue, String expects, Function<String, T> parser, String description) {
        return new Parameter<>(name, defaultValue, expects, parser, description, "");
    }

    /**
     * {@return the same parameter, which a search varies by default}
     * @param space the values to try, as {@code --space} takes them
     */
    public Parameter<T> searched(String space) {
        return new Parameter<>(name, defaultValue, expects, parser, description, space);
    }

    /**
     * {@return the same parameter with another learner's default}
     * @param value the new default
     */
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

package org.sluice.search;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.sluice.core.Decimals;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import tools.jackson.core.JacksonException;

/**
 * The syntax of one parameter's search values: a comma-separated list of single values and ranges. Ranges include both
 * ends: {@code 4..8}, {@code 100..300:50}, or {@code log:1e-4..1:5} for five geometric steps.
 */
final class Values {
    static final int MOST = 10_000;
    private static final int DEFAULT_LOG_POINTS = 10;
    private static final MathContext LOG_PRECISION = new MathContext(6);
    private static final String NUMBER = "(-?(?:\\d{1,20}(?:\\.\\d{1,20})?|\\.\\d{1,20})(?:[eE][-+]?\\d{1,2})?)";
    private static final Pattern RANGE =
            Pattern.compile("(log:)?" + NUMBER + "\\.\\." + NUMBER + "(?::" + NUMBER + ")?");

    private Values() {}

    /** Every value as text. A parameter may take {@code whole} numbers, and only {@code numbers} have ranges. */
    static List<String> expand(String name, String text, boolean whole, boolean numbers) {
        List<String> values = new ArrayList<>();
        for (String item : items(name, text)) {
            values.addAll(numbers && item.contains("..") ? range(name, item.strip(), whole) : List.of(item.strip()));
            requireFew(name, BigDecimal.valueOf(values.size()));
        }
        return values;
    }

    /** Values that hold commas, as documents do, are listed in JSON. */
    private static String[] items(String name, String text) {
        try {
            return text.startsWith("[\"") ? Json.MAPPER.readValue(text, String[].class) : text.split(",", -1);
        } catch (JacksonException e) {
            throw new InputException("The values of " + name + " are no JSON list: " + e.getOriginalMessage(), e);
        }
    }

    private static List<String> range(String name, String text, boolean whole) {
        Matcher range = RANGE.matcher(text);
        if (!range.matches()) {
            throw refusal(name, text, "write it as 4..8, 100..300:50 or log:1e-4..1:5");
        }
        BigDecimal low = new BigDecimal(range.group(2));
        BigDecimal high = new BigDecimal(range.group(3));
        boolean log = range.group(1) != null;
        BigDecimal last = range.group(4) == null
                ? BigDecimal.valueOf(log ? DEFAULT_LOG_POINTS : 1)
                : new BigDecimal(range.group(4));
        if (low.compareTo(high) > 0 || last.signum() <= 0) {
            throw refusal(name, text, "it must run upwards, by a step above 0");
        }
        if (log) {
            if (low.signum() <= 0
                    || last.intValue() < 2
                    || last.stripTrailingZeros().scale() > 0) {
                throw refusal(name, text, "a log range starts above 0 and ends with its number of points, 2 or more");
            }
            return geometric(low.doubleValue(), high.doubleValue(), requireFew(name, last), whole);
        }
        if (range.group(4) == null && !whole) {
            throw refusal(name, text, "give it a step, as in 0.1..0.5:0.1");
        }
        int count =
                requireFew(name, high.subtract(low).divideToIntegralValue(last).add(BigDecimal.ONE));
        return IntStream.range(0, count)
                .mapToObj(i -> Decimals.plain(low.add(last.multiply(BigDecimal.valueOf(i)))))
                .toList();
    }

    private static List<String> geometric(double low, double high, int count, boolean whole) {
        return IntStream.range(0, count)
                .mapToDouble(i -> low * StrictMath.pow(high / low, i / (count - 1.0)))
                .mapToObj(value -> whole
                        ? Long.toString(Math.round(value))
                        : Decimals.plain(BigDecimal.valueOf(value).round(LOG_PRECISION)))
                .toList();
    }

    private static int requireFew(String name, BigDecimal count) {
        if (count.compareTo(BigDecimal.valueOf(MOST)) > 0) {
            throw new InputException("The space of " + name + " has more than " + MOST + " values. Use a larger step.");
        }
        return count.intValue();
    }

    private static InputException refusal(String name, String text, String remedy) {
        return new InputException("'" + text + "' is no range for " + name + ": " + remedy + ".");
    }
}

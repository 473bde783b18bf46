package org.sluice.pipelines.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Decimals;

/** Number cells, as flow meters, pandas and spreadsheets write them. */
public final class Numbers {
    /** A double holds every whole number below this. */
    public static final long EXACT = 1L << 53;
    /** The characters of a number whose digits always fit in a long. */
    public static final int LONGEST_SHORT = 18;

    private static final Set<String> MISSING =
            Set.of("", "nan", "-nan", "na", "n/a", "#n/a", "<na>", "null", "none", "-", "?");
    private static final Set<String> INFINITE = Set.of("inf", "infinity", "∞");
    private static final Pattern HEX = Pattern.compile("0x[0-9a-f]{1,15}");
    private static final Pattern PLAIN = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?");
    private static final Pattern POINT_GROUPED =
            Pattern.compile("[-+]?[1-9]\\d{0,2}([, ])\\d{3}(\\1\\d{3}){0,5}(\\.\\d*)?");
    private static final Pattern COMMA_GROUPED =
            Pattern.compile("[-+]?[1-9]\\d{0,2}([. ])\\d{3}(\\1\\d{3}){0,5}(,\\d*)?");
    /** Nfdump shortens 1,200,000 to {@code 1.2 M}. */
    private static final Pattern SCALED = Pattern.compile("(\\d{1,4}(?:[.,]\\d{1,2})?) +([KMGT])");

    private static final int LONGEST = 400;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17
    };

    /** A number whose value depends on a decimal mark that its file does not show. */
    public static final class Ambiguous extends NumberFormatException {
        private Ambiguous(String mark) {
            super("could have a decimal " + mark + " or a thousands separator");
        }
    }

    private Numbers() {}

    /**
     * The cell's value; NaN for a missing one.
     *
     * @throws NumberFormatException whose message says what is wrong, in words that follow the cell
     */
    public static double parse(char[] chars, int from, int to, DecimalMark mark) {
        // Nearly all cells are a few digits.
        char point = mark == DecimalMark.COMMA ? ',' : '.';
        int start = from < to && chars[from] == '-' ? from + 1 : from;
        long digits = 0;
        int pointAt = -1;
        if (to - start <= LONGEST_SHORT) {
            int at = start;
            for (; at < to; at++) {
                char digit = (char) (chars[at] - '0');
                if (digit <= 9) {
                    digits = digits * 10 + digit;
                } else if (chars[at] == point && pointAt < 0) {
                    pointAt = at;
                } else {
                    break;
                }
            }
            if (at == to
                    && digits < EXACT
                    && to - start > (pointAt < 0 ? 0 : 1)
                    && (mark != DecimalMark.UNKNOWN || pointAt != to - 4 || pointAt < 0)) {
                double value = decimal(digits, pointAt < 0 ? 0 : to - 1 - pointAt);
                return start == from ? value : -value;
            }
        }
        return parseLonger(chars, from, to, mark);
    }

    /** Correctly rounded for digits below {@link #EXACT}, since both sides of the division are then exact. */
    public static double decimal(long digits, int places) {
        return places == 0 ? (double) digits : digits / POWERS_OF_TEN[places];
    }

    public static boolean isMissing(String cell) {
        return MISSING.contains(cell.toLowerCase(Locale.ROOT));
    }

    /** Whether the cell is a number under either decimal mark. */
    public static boolean isNumber(String cell) {
        return !Double.isNaN(valueOf(cell, DecimalMark.POINT))
                || ((cell.contains(",") || cell.contains(".")) && !Double.isNaN(valueOf(cell, DecimalMark.COMMA)));
    }

    /** The cell's value; NaN if it is missing or no number. */
    public static double valueOf(String cell, DecimalMark mark) {
        try {
            return parse(cell.toCharArray(), 0, cell.length(), mark);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    /** The text that a CSV file would hold for the value. */
    public static String toText(double value) {
        return Double.isNaN(value) ? "" : Decimals.plain(value);
    }

    private static double parseLonger(char[] chars, int from, int to, DecimalMark mark) {
        if (from == to) {
            return Double.NaN;
        }
        if (chars[to - 1] >= '0'
                && chars[to - 1] <= '9'
                && (mark != DecimalMark.UNKNOWN || to - from > "-123.456".length())) {
            try {
                // Points divide thousands beside a decimal comma, so they must fail here.
                return mark == DecimalMark.COMMA
                        ? JavaDoubleParser.parseDouble(new String(chars, from, to - from)
                                .replace('.', '_')
                                .replace(',', '.'))
                        : JavaDoubleParser.parseDouble(chars, from, to - from);
            } catch (NumberFormatException e) {
                return parseUnusual(new String(chars, from, to - from), mark);
            }
        }
        return parseUnusual(new String(chars, from, to - from), mark);
    }

    private static double parseUnusual(String cell, DecimalMark mark) {
        String normal = Normalizer.normalize(cell, Normalizer.Form.NFKC).replace('\u2212', '-');
        Matcher scaled = SCALED.matcher(normal);
        String text = scaled.matches()
                ? scaled.group(1) + "e" + 3 * ("KMGT".indexOf(scaled.group(2)) + 1)
                : normal.toLowerCase(Locale.ROOT);
        if (MISSING.contains(text)) {
            return Double.NaN;
        }
        if (INFINITE.contains(text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text)) {
            return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        if (text.startsWith("0x") && HEX.matcher(text).matches()) {
            return (double) Long.parseLong(text.substring(2), 16);
        }
        String withPoint = plain(text, POINT_GROUPED, '.', ',');
        String withComma = plain(text, COMMA_GROUPED, ',', '.');
        if (withPoint == null && withComma == null) {
            throw new NumberFormatException("is not a number");
        }
        if (mark == DecimalMark.UNKNOWN) {
            // Spreadsheets also make 5.864.176 of a fraction, so it counts only beside decimal commas.
            if (DecimalMark.isAmbiguous(text) || (withPoint == null && text.contains(".") && !text.contains(","))) {
                throw new Ambiguous(text.contains(",") ? "comma" : "point");
            }
            return JavaDoubleParser.parseDouble(withPoint == null ? withComma : withPoint);
        }
        String plain = mark == DecimalMark.POINT ? withPoint : withComma;
        if (plain == null) {
            throw new NumberFormatException(
                    "is not a number in a file with decimal " + (mark == DecimalMark.POINT ? "points" : "commas"));
        }
        return JavaDoubleParser.parseDouble(plain);
    }

    /** The number as Java writes it, if it is one under that decimal mark. */
    private static @Nullable String plain(String text, Pattern grouped, char decimal, char thousands) {
        if (text.length() > LONGEST) {
            return null;
        }
        String digits = grouped.matcher(text).matches()
                ? text.replace(String.valueOf(thousands), "").replace(" ", "")
                : text;
        String plain = digits.replace(decimal, '.');
        return digits.indexOf(thousands) < 0 && PLAIN.matcher(plain).matches() ? plain : null;
    }
}

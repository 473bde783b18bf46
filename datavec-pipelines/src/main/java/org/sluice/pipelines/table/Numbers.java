package org.sluice.pipelines.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Number cells, as flow meters, pandas and spreadsheets write them. */
public final class Numbers {
    private static final Set<String> MISSING =
            Set.of("", "nan", "-nan", "na", "n/a", "#n/a", "<na>", "null", "none", "-", "?");
    private static final Set<String> INFINITE = Set.of("inf", "infinity", "∞");
    private static final Pattern HEX = Pattern.compile("0x[0-9a-f]{1,15}");
    private static final Pattern PLAIN = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?");
    private static final Pattern POINT_GROUPED =
            Pattern.compile("[-+]?[1-9]\\d{0,2}([, ])\\d{3}(\\1\\d{3}){0,5}(\\.\\d*)?");
    private static final Pattern COMMA_GROUPED =
            Pattern.compile("[-+]?[1-9]\\d{0,2}([. ])\\d{3}(\\1\\d{3}){0,5}(,\\d*)?");
    private static final int LONGEST = 400;
    private static final int EXACT_DIGITS = 15;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private Numbers() {}

    /**
     * The cell's value; NaN for a missing one.
     *
     * @throws NumberFormatException whose message says what is wrong, in words that follow the cell
     */
    public static double parse(char[] chars, int from, int to, DecimalMark mark) {
        // Nearly all cells are a few digits, for which one division is exact.
        char point = mark == DecimalMark.COMMA ? ',' : '.';
        int start = from < to && chars[from] == '-' ? from + 1 : from;
        long digits = 0;
        int pointAt = -1;
        if (to - start <= EXACT_DIGITS) {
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
            if (at == to && to - start > (pointAt < 0 ? 0 : 1)) {
                double value = pointAt < 0 ? (double) digits : digits / POWERS_OF_TEN[to - 1 - pointAt];
                return start == from ? value : -value;
            }
        }
        return parseLonger(chars, from, to, mark);
    }

    public static boolean isMissing(String cell) {
        return MISSING.contains(cell.toLowerCase(Locale.ROOT));
    }

    /** Whether the cell is a number under either decimal mark. */
    public static boolean isNumber(String cell) {
        return !Double.isNaN(valueOf(cell, DecimalMark.POINT));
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
        if (Double.isNaN(value)) {
            return "";
        }
        return Double.isInfinite(value)
                ? String.valueOf(value)
                : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    private static double parseLonger(char[] chars, int from, int to, DecimalMark mark) {
        if (from == to) {
            return Double.NaN;
        }
        if (chars[to - 1] >= '0' && chars[to - 1] <= '9') {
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
        String text = Normalizer.normalize(cell, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replace('\u2212', '-');
        if (MISSING.contains(text)) {
            return Double.NaN;
        }
        if (INFINITE.contains(text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text)) {
            return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        if (text.startsWith("0x") && HEX.matcher(text).matches()) {
            return (double) Long.parseLong(text.substring(2), 16);
        }
        String plain = text.length() > LONGEST ? "" : withPoint(text, mark);
        if (!PLAIN.matcher(plain).matches()) {
            throw new NumberFormatException("is not a number");
        }
        return JavaDoubleParser.parseDouble(plain);
    }

    private static String withPoint(String text, DecimalMark mark) {
        boolean ambiguous = DecimalMark.isAmbiguous(text);
        if (ambiguous && mark == DecimalMark.UNKNOWN) {
            throw new NumberFormatException("could have a decimal comma or a thousands separator");
        }
        if (!(ambiguous && mark == DecimalMark.COMMA)
                && POINT_GROUPED.matcher(text).matches()) {
            return text.replace(",", "").replace(" ", "");
        }
        if (COMMA_GROUPED.matcher(text).matches()) {
            return text.replace(".", "").replace(" ", "").replace(',', '.');
        }
        return text.replace(',', '.');
    }
}

package org.sluice.pipelines.columns;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Tells a column that says when a flow happened from one that says how long something took. */
public final class Clocks {
    private static final Pattern TIMESTAMPS =
            Pattern.compile("timestamp|ts|date|datetime|[sl]time|(start|end|frame)time|time(start|end)|frametimeepoch");
    private static final Pattern TIMESTAMP_WORD = Pattern.compile("timestamp");
    private static final Pattern TIME_WORD = Pattern.compile("time|timestamp|ts|date|epoch|seen");
    private static final Pattern MAYBE_TIME_WORD =
            Pattern.compile("t|te|start|end|first|last|at|clock|elapsed|ticks?|secs?|seconds|ms|millis|milliseconds");
    private static final Pattern RELATIVE = Pattern.compile(
            ".*(timerel(ative)?|rel(ative)?(time|ts|start)|(first|last)switched|sysuptime)(s|ms|us)?|uptime");
    private static final Pattern PART_OF_DATE = Pattern.compile(
            "(t[se]|start|end|time|date|flow)?(year|month|day|hour|minute|weekday|dayof(week|month|year)|(hour|time)ofday)");
    private static final Pattern CLOCK = Pattern.compile("\\d{1,2}:\\d\\d(:\\d\\d([.,]\\d+)?)?( ?[AaPp][Mm])?");
    private static final double YEAR = 365 * 86_400;
    private static final int MOST_DRAWN = 2_000;

    private Clocks() {}

    /** Whether the cells are times of day without a date. */
    public static boolean isTimeOfDay(List<String> cells) {
        return ColumnValues.of(cells).mostWords(CLOCK.asMatchPredicate());
    }

    /** A time word may as well name a duration, so numbers under one must be dates. */
    static boolean isTimestamp(ColumnName name, ColumnValues values) {
        Timestamps parser = new Timestamps(false);
        return name.is(TIMESTAMPS)
                || (name.endsIn(TIMESTAMP_WORD) && !values.isFlag())
                || values.mostWords(cell -> CLOCK.matcher(cell).matches()
                        || parser.parse(cell.toCharArray(), 0, cell.length()) != Timestamps.NONE)
                || ((name.has(TIME_WORD) || soundsLikeClock(name)) && values.nearlyAllNumbers(Timestamps::isEpoch))
                || (soundsLikeClock(name) && isSpreadsheetDate(values));
    }

    static boolean isRelative(ColumnName name, ColumnValues values) {
        return name.is(RELATIVE) && !values.isFlag();
    }

    static boolean isPartOfDate(ColumnName name) {
        return name.is(PART_OF_DATE);
    }

    /** {@code packet_time} says when, though {@code packet} alone would name a measurement. */
    static boolean soundsLikeClock(ColumnName name) {
        return (name.has(TIME_WORD) || name.has(MAYBE_TIME_WORD)) && !name.isMeasurementWithout("packet|pkt");
    }

    /**
     * Whether the numbers crowd within a year of one date from 2005 to 2034, whatever the column's name. Nothing in
     * traffic is as large as milliseconds since 1970, so a tenth of the cells is enough; seconds could be bytes.
     */
    static boolean holdsEpochs(ColumnName name, float[] column) {
        double[] drawn = new double[Math.min(column.length, MOST_DRAWN)];
        int filled = 0;
        int dates = 0;
        for (int i = 0; i < drawn.length; i++) {
            float value = column[(int) ((long) i * column.length / drawn.length)];
            filled += Math.abs(value) > 0 ? 1 : 0;
            if (Timestamps.seconds(value) > 35 * YEAR && Timestamps.seconds(value) < 65 * YEAR) {
                drawn[dates++] = value;
            }
        }
        if (dates < ColumnValues.ENOUGH / 2) {
            return false;
        }
        Arrays.sort(drawn, 0, dates);
        double middle = drawn[dates / 2];
        long near = Arrays.stream(drawn, 0, dates)
                .filter(value -> Math.abs(value / middle - 1) * Timestamps.seconds(middle) < YEAR)
                .count();
        return middle > 1e11 ? near >= 0.1 * filled : near >= 0.9 * filled && !name.isMeasurement();
    }

    /** Days since 1900, from 1995 to 2050, and no more than five years of them. */
    private static boolean isSpreadsheetDate(ColumnValues values) {
        return values.nearlyAllNumbers(value -> value > 34_700 && value < 54_800)
                && values.quantile(0.9) - values.quantile(0.1) < 5 * 365;
    }
}

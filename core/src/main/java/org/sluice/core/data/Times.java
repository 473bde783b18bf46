package org.sluice.core.data;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.sluice.core.Decimals;

/** Rows' real times, in microseconds since 1970. Two tags hold them, so they follow every view and staged file. */
public final class Times {
    /** The time of a row that has none. */
    public static final long NONE = Long.MIN_VALUE;

    private static final int NO_MINUTE = Integer.MIN_VALUE;
    private static final long MINUTE = 60_000_000;
    private static final long YEAR = 365 * 24 * 60 * MINUTE;

    private Times() {}

    public static boolean areIn(Dataset rows) {
        return rows.tag(Tag.MINUTE) != null;
    }

    public static long[] of(Dataset rows) {
        int[] minutes = Objects.requireNonNull(rows.tag(Tag.MINUTE), "These rows have no real times");
        int[] micros = Objects.requireNonNull(rows.tag(Tag.MICROSECOND));
        return IntStream.range(0, minutes.length)
                .mapToLong(row -> minutes[row] == NO_MINUTE ? NONE : minutes[row] * MINUTE + micros[row])
                .toArray();
    }

    public static Dataset attach(Dataset rows, long[] times) {
        return rows.withTag(
                        Tag.MINUTE,
                        Arrays.stream(times)
                                .mapToInt(time -> time == NONE ? NO_MINUTE : (int) Math.floorDiv(time, MINUTE))
                                .toArray())
                .withTag(
                        Tag.MICROSECOND,
                        Arrays.stream(times)
                                .mapToInt(time -> (int) Math.floorMod(time, MINUTE))
                                .toArray());
    }

    /** As {@code 2017-07-06 14:30:00}, or in seconds for a clock that starts with its capture. */
    public static String shown(long time) {
        return Math.abs(time) < YEAR
                ? Decimals.plain(BigDecimal.valueOf(time, 6)) + " s"
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME
                        .format(Instant.EPOCH.plus(time, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC))
                        .replace('T', ' ');
    }
}

package org.sluice.pipelines.columns;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Tag;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.Numbers;

/** Tells a column of numbers that counts the rows from a measurement, also from one that the file is sorted by. */
final class Counters {
    private static final Pattern COUNTER_WORD =
            Pattern.compile("id|no|nr|number|index|idx|seq|seqno|sequence|serial|counter|offset|record|row|line|rank");
    private static final int MOST_STEPS = 20_000;
    private static final int COARSE_STEPS = 100;

    /** From here on, floats cannot hold every whole number. */
    private static final float ROUNDED = 1 << 24;

    private final float[] values;
    private final int @Nullable [] copies;

    Counters(Dataset data, int column) {
        values = data.column(column);
        copies = data.tag(Tag.COPIES);
    }

    static boolean soundsLikeCounter(ColumnName name) {
        return name.endsIn(COUNTER_WORD) && !name.isMeasurementWithout("packet|pkt|byte");
    }

    /** Whether a file's first cells are 0, 1, 2 and so on, which spares reading it twice. */
    static boolean numbersFirstRows(List<String> cells) {
        return cells.size() >= ColumnValues.ENOUGH
                && IntStream.of(0, 1)
                        .anyMatch(start -> IntStream.range(0, cells.size())
                                .allMatch(i -> Numbers.valueOf(cells.get(i), DecimalMark.POINT) == start + i));
    }

    /** Whether the values go one way: from row to row though they may restart, or over the file though they may jitter. */
    boolean grows() {
        return goesOneWay(steps(1)) || goesOneWay(steps(values.length / COARSE_STEPS + 1));
    }

    /** Whether the values are spaced as no sorted measurement is: evenly, or closely and yet without repeats. */
    boolean counts(ColumnValues sample) {
        double[] steps = steps(1);
        boolean whole = sample.isWholeOrText();
        if (goesOneWay(steps)) {
            double[] sizes = Arrays.stream(steps).map(Math::abs).sorted().toArray();
            if (isEven(sizes) || (whole && avoidsRepeats(sizes))) {
                return true;
            }
        }
        return whole && sample.nearlyAllDiffer() && avoidsRepeats(gapsInValueOrder(sample));
    }

    /** Differences between rows this far apart, from all over the column. A merged copy is a step of 0. */
    private double[] steps(int distance) {
        DoubleStream.Builder steps = DoubleStream.builder();
        int stride = Math.max(distance, values.length / MOST_STEPS);
        for (int row = distance; row < values.length; row += stride) {
            double step = (double) values[row] - values[row - distance];
            if (Double.isFinite(step) && (step != 0 || Math.abs(values[row]) < ROUNDED)) {
                steps.add(step);
            }
            if (copies != null && copies[row] > 1) {
                steps.add(0);
            }
        }
        return steps.build().toArray();
    }

    /** The ascending gaps between neighbouring values, in a range that holds some thousands of them. */
    private double[] gapsInValueOrder(ColumnValues sample) {
        double low = sample.quantile(0.05);
        double high = sample.quantile(0.05 + Math.clamp((double) MOST_STEPS / values.length, 0.005, 0.9));
        double[] sorted = IntStream.range(0, values.length)
                .filter(row -> values[row] >= low && values[row] <= high)
                .flatMap(row -> copies != null && copies[row] > 1 ? IntStream.of(row, row) : IntStream.of(row))
                .mapToDouble(row -> values[row])
                .sorted()
                .toArray();
        return IntStream.range(1, sorted.length)
                .mapToDouble(i -> sorted[i] - sorted[i - 1])
                .sorted()
                .toArray();
    }

    private static boolean goesOneWay(double[] steps) {
        long rises = Arrays.stream(steps).filter(step -> step > 0).count();
        long falls = Arrays.stream(steps).filter(step -> step < 0).count();
        return Math.max(rises, falls) >= Math.max(ColumnValues.ENOUGH - 1, 0.9 * (rises + falls));
    }

    /** Of the gaps in a sorted random sample, fewer than half are this near to their median. */
    private static boolean isEven(double[] ascending) {
        double median = ascending[ascending.length / 2];
        return median > 0
                && Arrays.stream(ascending)
                                .filter(step -> step >= median / 2 && step <= 2 * median)
                                .count()
                        >= 0.9 * ascending.length;
    }

    /** Random whole numbers with a mean gap of g repeat about once in 2g. */
    private static boolean avoidsRepeats(double[] ascending) {
        double meanGap = Arrays.stream(ascending, 0, (int) (0.95 * ascending.length))
                .average()
                .orElse(0);
        double expected = ascending.length / (2 * Math.max(1, meanGap));
        return expected >= 15
                && Arrays.stream(ascending).filter(gap -> gap == 0).count() <= expected / 10;
    }
}

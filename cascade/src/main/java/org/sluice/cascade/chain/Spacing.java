package org.sluice.cascade.chain;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

/**
 * Spreads one feature's values over [0, 1] by their rank among weighted rows. Quantiles of all rows crush together the
 * values at which rare attacks differ, such as two failed logins and three; these ranks give each class its room.
 */
final class Spacing {
    private static final int KNOTS = 64;

    /** No one value, such as a count's 0, takes more of the range than this share of the weight. */
    private static final double LARGEST_SHARE = 0.1;

    private static final int CELLS = 256;

    private final float[] knots;
    private final float[] ranks;
    private final float[] slopes;

    /** For equal cells of the knots' range, the knot from which to look for a value's own. */
    private final int[] firstKnots = new int[CELLS + 1];

    private final float cellsPerUnit;

    private Spacing(float[] knots, float[] ranks) {
        this.knots = knots;
        this.ranks = ranks;
        int last = knots.length - 1;
        slopes = new float[knots.length];
        for (int i = 0; i < last; i++) {
            slopes[i] = Math.min(Float.MAX_VALUE, (ranks[i + 1] - ranks[i]) / (knots[i + 1] - knots[i]));
        }
        cellsPerUnit = last == 0 ? 0 : Math.min(Float.MAX_VALUE, CELLS / (knots[last] - knots[0]));
        for (int i = 0; i <= last; i++) {
            Arrays.fill(firstKnots, cell(knots[i]) + 1, CELLS + 1, i);
        }
    }

    /**
     * Ranks a sample of a column's values.
     *
     * @param weights one for each row of the sample
     */
    static Spacing fit(float[] column, int[] sample, double[] weights) {
        float[] values = distinctValues(column, sample);
        double total = Arrays.stream(weights).sum();
        double[] shares = new double[values.length];
        for (int i = 0; i < sample.length; i++) {
            shares[Arrays.binarySearch(values, column[sample[i]] + 0f)] += weights[i] / total;
        }
        double[] positions = new double[values.length];
        for (int i = 1; i < values.length; i++) {
            positions[i] = positions[i - 1]
                    + (Math.min(shares[i - 1], LARGEST_SHARE) + Math.min(shares[i], LARGEST_SHARE)) / 2;
        }
        return thinned(values, positions);
    }

    static Spacing read(ModelInput in) {
        float[] knots = in.readFloats();
        in.require(
                knots.length > 0
                        && IntStream.range(0, knots.length)
                                .allMatch(i -> Float.isFinite(knots[i]) && (i == 0 || knots[i - 1] < knots[i])),
                "rising knots");
        return new Spacing(knots, in.readFloats(knots.length));
    }

    void write(ModelOutput out) {
        out.writeFloats(knots);
        out.writeFloats(ranks);
    }

    /** The ranks of the values from {@code from} up to {@code to}, interpolated between knots. */
    float[] apply(float[] values, int from, int to) {
        float[] spread = new float[to - from];
        int last = knots.length - 1;
        float lowest = knots[0];
        float highest = knots[last];
        for (int i = 0; i < spread.length; i++) {
            float value = values[from + i];
            if (value >= highest) {
                spread[i] = ranks[last];
            } else if (value > lowest) {
                int knot = firstKnots[cell(value)];
                while (knots[knot + 1] <= value) {
                    knot++;
                }
                spread[i] = ranks[knot] + (value - knots[knot]) * slopes[knot];
            }
        }
        return spread;
    }

    private int cell(float value) {
        return Math.min(CELLS, (int) ((value - knots[0]) * cellsPerUnit));
    }

    /** The sample's values and the whole column's extremes, ascending. Adding 0 turns −0 into 0. */
    private static float[] distinctValues(float[] column, int[] sample) {
        float[] values = new float[sample.length + 2];
        float lowest = column[0];
        float highest = column[0];
        for (float value : column) {
            lowest = value < lowest ? value : lowest;
            highest = value > highest ? value : highest;
        }
        for (int i = 0; i < values.length; i++) {
            values[i] = (i < sample.length ? column[sample[i]] : i == sample.length ? lowest : highest) + 0f;
        }
        Arrays.sort(values);
        int count = 1;
        for (float value : values) {
            if (value > values[count - 1]) {
                values[count++] = value;
            }
        }
        return Arrays.copyOf(values, count);
    }

    /** Drops each value that a straight line between its neighbours can stand in for. */
    private static Spacing thinned(float[] values, double[] positions) {
        int last = values.length - 1;
        float[] knots = values.clone();
        float[] ranks = new float[values.length];
        int count = 1;
        for (int i = 1; i <= last; i++) {
            if (i == last || positions[i + 1] / positions[last] - ranks[count - 1] > 1.0 / KNOTS) {
                knots[count] = values[i];
                ranks[count++] = (float) (positions[i] / positions[last]);
            }
        }
        return new Spacing(Arrays.copyOf(knots, count), Arrays.copyOf(ranks, count));
    }
}

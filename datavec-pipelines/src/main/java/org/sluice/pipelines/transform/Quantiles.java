package org.sluice.pipelines.transform;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.nd4j.shade.jackson.annotation.JsonCreator;
import org.nd4j.shade.jackson.annotation.JsonProperty;

/** One column's evenly spaced quantiles, and the map from its values to [0, 1] that they define. */
final class Quantiles implements Serializable {
    private static final int BUCKET_BITS = 12;

    /** The different quantiles, ascending. */
    private final float[] values;
    /** For each of them, the last quantile that has this value, counting from 0. */
    private final int[] ranks;

    /** For each range of {@link FloatOrder} keys, the last of the values that lies in an earlier range. */
    private final transient int[] starts;

    private final transient int shift;
    /** Each value's key less the first's, then padding for a search to overshoot into. */
    private final transient long[] places;

    /** Halving this step down to 1 reaches every value of a range. */
    private final transient int firstStep;

    /** For each value: its own result, then the start and slope of the line to the next. */
    private final transient double[] lines;

    @JsonCreator
    Quantiles(@JsonProperty("values") float[] values, @JsonProperty("ranks") int[] ranks) {
        this.values = values;
        this.ranks = ranks;
        int last = values.length - 1;
        if (last < 0
                || ranks.length != values.length
                || ranks[0] < 0
                || !Float.isFinite(values[0])
                || !Float.isFinite(values[last])
                || !IntStream.range(0, last).allMatch(i -> values[i] < values[i + 1] && ranks[i] < ranks[i + 1])) {
            throw new IllegalArgumentException("Quantiles must ascend");
        }
        int span = FloatOrder.key(values[last]) - FloatOrder.key(values[0]);
        int bucketBits = Math.min(BUCKET_BITS, 34 - Integer.numberOfLeadingZeros(last));
        shift = Math.max(0, 32 - Integer.numberOfLeadingZeros(span) - bucketBits);
        starts = new int[(span >>> shift) + 2];
        int knot = 0;
        for (int bucket = 0; bucket < starts.length; bucket++) {
            while (knot < last && placeOf(values[knot + 1]) >>> shift < bucket) {
                knot++;
            }
            starts[bucket] = knot;
        }
        firstStep = Integer.highestOneBit(IntStream.range(1, starts.length)
                .map(bucket -> starts[bucket] - starts[bucket - 1])
                .max()
                .orElseThrow());
        places = new long[values.length + 2 * firstStep];
        Arrays.setAll(places, i -> i <= last ? placeOf(values[i]) : Long.MAX_VALUE);
        lines = new double[3 * last];
        for (int i = 0; i < last; i++) {
            // As in scikit-learn, a value that many quantiles share goes to the middle of them.
            lines[3 * i] = i == 0 ? 0 : (ranks[i - 1] + 1.0 + ranks[i]) / 2 / ranks[last];
            lines[3 * i + 1] = (double) ranks[i] / ranks[last];
            lines[3 * i + 2] = 1.0 / ranks[last] / ((double) values[i + 1] - values[i]);
        }
    }

    /** The exact quantiles of finite values, interpolated as NumPy does. */
    static Quantiles of(float[] column, int most) {
        int[] sorted = FloatOrder.sortedKeys(column);
        int count = Math.min(most, sorted.length);
        float[] values = new float[count];
        int[] ranks = new int[count];
        int different = 0;
        for (int rank = 0; rank < count; rank++) {
            double position = (double) rank * (sorted.length - 1) / Math.max(1, count - 1);
            int below = (int) position;
            double low = FloatOrder.value(sorted[below]);
            double high = FloatOrder.value(sorted[Math.min(below + 1, sorted.length - 1)]);
            float value = (float) (low + (high - low) * (position - below));
            if (different == 0 || value > values[different - 1]) {
                values[different++] = value;
            }
            ranks[different - 1] = rank;
        }
        return new Quantiles(Arrays.copyOf(values, different), Arrays.copyOf(ranks, different));
    }

    Map<String, Object> fields() {
        return Map.of("values", values, "ranks", ranks);
    }

    float[] scale(float[] column) {
        float[] scaled = new float[column.length];
        float least = values[0];
        float greatest = values[values.length - 1];
        for (int row = 0; row < column.length; row++) {
            float value = column[row];
            if (value > least) {
                scaled[row] = value >= greatest ? 1 : between(value);
            }
        }
        return scaled;
    }

    private float between(float value) {
        long place = placeOf(value);
        int knot = starts[(int) (place >>> shift)];
        // A binary search without branches, since the processor could not predict them.
        for (int step = firstStep; step > 0; step >>>= 1) {
            knot += step & (int) ((places[knot + step] - place - 1) >> 63);
        }
        double beyond = (double) value - values[knot];
        return (float) (beyond == 0 ? lines[3 * knot] : lines[3 * knot + 1] + beyond * lines[3 * knot + 2]);
    }

    private long placeOf(float value) {
        return Integer.toUnsignedLong(FloatOrder.key(value) - FloatOrder.key(values[0]));
    }

    /** Spark sends transforms by Java serialization, which skips the derived tables. */
    private Object readResolve() {
        return new Quantiles(values, ranks);
    }
}

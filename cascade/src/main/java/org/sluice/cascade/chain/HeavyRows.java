package org.sluice.cascade.chain;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.sluice.cascade.filter.Columns;
import org.sluice.cascade.filter.Examples;

/**
 * The rows on which a new neuron's ranges are scored. The boosting distribution D soon rests on few rows, so those are
 * all kept and the light ones only sampled.
 *
 * @param residuals y·D, less the share of it that a constant output would fit
 * @param total Σ D over all rows, also after {@link #within}
 */
record HeavyRows(byte[][] bins, float[] residuals, float[] weights, int size, double total) {
    private static final int ABOUT = 1000;

    static HeavyRows of(Examples examples, float[] distribution, Bins bins, SplittableRandom random) {
        float light = (float) (Columns.sum(distribution) / ABOUT);
        int[] rows = examples.rows();
        float[] signs = examples.signs();
        byte[][] kept = new byte[ABOUT + 2][];
        float[] residuals = new float[kept.length];
        float[] weights = new float[kept.length];
        int size = 0;
        double untilNext = random.nextDouble() * light;
        for (int i = 0; i < rows.length && size < kept.length; i++) {
            untilNext -= distribution[i] < light ? distribution[i] : light;
            if (untilNext < 0) {
                untilNext += light;
                kept[size] = bins.of(rows[i]);
                weights[size] = distribution[i] < light ? light : distribution[i];
                residuals[size] = signs[i] * weights[size];
                size++;
            }
        }
        double total = Columns.sum(weights);
        float mean = (float) (Columns.sum(residuals) / total);
        for (int i = 0; i < size; i++) {
            residuals[i] -= mean * weights[i];
        }
        return new HeavyRows(kept, residuals, weights, size, total);
    }

    /** Those of these rows that lie in a range. */
    HeavyRows within(Range range) {
        byte[][] kept = new byte[size][];
        float[] keptResiduals = new float[size];
        float[] keptWeights = new float[size];
        int count = 0;
        for (int i = 0; i < size; i++) {
            if (range.holds(bins[i][range.feature()])) {
                kept[count] = bins[i];
                keptResiduals[count] = residuals[i];
                keptWeights[count++] = weights[i];
            }
        }
        return new HeavyRows(kept, keptResiduals, keptWeights, count, total);
    }

    /** Writes each feature's histogram: for each bin, its residual and then its weight. */
    void count(int[] features, float[] histograms) {
        Arrays.fill(histograms, 0);
        for (int i = 0; i < size; i++) {
            add(bins[i], features, residuals[i], weights[i], histograms);
        }
    }

    private static void add(byte[] row, int[] features, float residual, float weight, float[] histograms) {
        for (int k = 0; k < features.length; k++) {
            int at = 2 * (k * Bins.COUNT + row[features[k]]);
            histograms[at] += residual;
            histograms[at + 1] += weight;
        }
    }
}

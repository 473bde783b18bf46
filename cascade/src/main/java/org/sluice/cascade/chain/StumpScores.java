package org.sluice.cascade.chain;

import java.util.SplittableRandom;
import org.sluice.cascade.filter.Examples;

/**
 * The best threshold stump of some features under AdaBoost's distribution D, scored by (Σ y·D)² / (Σ D + λ) summed over
 * both sides.
 */
record StumpScores(double[] gains, float[] thresholds) {
    /** D soon rests on few rows, so the light ones are only sampled. */
    private static final int ROWS_SCORED = 1000;

    private static final double LAMBDA = 1;

    static StumpScores of(Examples examples, float[] distribution, Bins bins, int[] features, SplittableRandom random) {
        float[] histograms = histograms(examples, distribution, bins, features, random);
        StumpScores scores = new StumpScores(new double[features.length], new float[features.length]);
        for (int k = 0; k < features.length; k++) {
            scores.scan(k, histograms);
        }
        return scores;
    }

    /** For each feature and bin, the D of the negative and of the positive examples. */
    private static float[] histograms(
            Examples examples, float[] distribution, Bins bins, int[] features, SplittableRandom random) {
        float[] histograms = new float[features.length * Bins.COUNT * 2];
        double total = 0;
        for (float weight : distribution) {
            total += weight;
        }
        float light = (float) (total / ROWS_SCORED);
        double untilNext = random.nextDouble() * light;
        int[] rows = examples.rows();
        float[] signs = examples.signs();
        for (int i = 0; i < rows.length; i++) {
            untilNext -= Math.min(distribution[i], light);
            if (untilNext < 0) {
                untilNext += light;
                add(bins.of(rows[i]), features, signs[i] > 0 ? 1 : 0, Math.max(distribution[i], light), histograms);
            }
        }
        return histograms;
    }

    private static void add(byte[] row, int[] features, int side, float weight, float[] histograms) {
        for (int k = 0; k < features.length; k++) {
            histograms[(k * Bins.COUNT + (row[features[k]] & 0xff)) * 2 + side] += weight;
        }
    }

    private void scan(int k, float[] histograms) {
        int start = k * Bins.COUNT * 2;
        double signed = 0;
        double total = 0;
        for (int at = start; at < start + Bins.COUNT * 2; at += 2) {
            signed += histograms[at + 1] - histograms[at];
            total += histograms[at + 1] + histograms[at];
        }
        double signedBelow = 0;
        double below = 0;
        int previous = -1;
        thresholds[k] = 0.5f;
        for (int bin = 0; bin < Bins.COUNT; bin++) {
            float negative = histograms[start + 2 * bin];
            float positive = histograms[start + 2 * bin + 1];
            if (negative + positive > 0) {
                double signedAbove = signed - signedBelow;
                double gain = signedBelow * signedBelow / (below + LAMBDA)
                        + signedAbove * signedAbove / (total - below + LAMBDA);
                if (previous >= 0 && gain > gains[k]) {
                    gains[k] = gain;
                    // Midway across any empty bins.
                    thresholds[k] = (previous + 1 + bin) / (2f * Bins.COUNT);
                }
                signedBelow += positive - negative;
                below += positive + negative;
                previous = bin;
            }
        }
    }
}

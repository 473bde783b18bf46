package org.sluice.cascade.filter;

import java.util.Arrays;

/** Arithmetic on whole columns, in loops plain enough for the compiler to vectorise. */
public final class Columns {
    private Columns() {}

    /** Writes bias + Σ weight·input. */
    static void combine(float[][] inputs, float[] weights, float bias, float[] out) {
        Arrays.fill(out, bias);
        for (int j = 0; j < inputs.length; j++) {
            if (weights[j] != 0) {
                addScaled(out, weights[j], inputs[j], out);
            }
        }
    }

    /** Writes base + scale·change. */
    static void addScaled(float[] base, float scale, float[] change, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = base[i] + scale * change[i];
        }
    }

    static void softsign(float[] sums, float[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = sums[i] / (1 + Math.abs(sums[i]));
        }
    }

    /** Multiplies each value by weight·softsign′, which is weight·(1 − |activation|)². */
    static void timesSlope(float[] values, float weight, float[] activations) {
        for (int i = 0; i < values.length; i++) {
            float rest = 1 - Math.abs(activations[i]);
            values[i] *= weight * rest * rest;
        }
    }

    /** Keeps a running mean. */
    public static void moveTowards(float[] mean, float[] latest, float share) {
        for (int i = 0; i < mean.length; i++) {
            mean[i] += share * (latest[i] - mean[i]);
        }
    }

    public static int countPositive(float[] values) {
        int count = 0;
        for (float value : values) {
            count += value > 0 ? 1 : 0;
        }
        return count;
    }

    public static double sum(float[] values) {
        double sum = 0;
        for (float value : values) {
            sum += value;
        }
        return sum;
    }

    static double squaredLength(float[] values) {
        double sum = 0;
        for (float value : values) {
            sum += (double) value * value;
        }
        return sum;
    }
}

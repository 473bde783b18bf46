package org.sluice.cascade.filter;

/** The logistic function on arrays, with the same result on every machine. */
public final class Logistic {
    private Logistic() {}

    /** σ(scale·x) for each value x. */
    public static float[] of(float[] values, float scale) {
        float[] padded = new float[FilterKernel.padded(values.length)];
        for (int i = 0; i < values.length; i++) {
            padded[i] = -scale * values[i];
        }
        FilterKernel.exp(padded);
        float[] results = new float[values.length];
        for (int i = 0; i < results.length; i++) {
            results[i] = 1 / (1 + padded[i]);
        }
        return results;
    }
}

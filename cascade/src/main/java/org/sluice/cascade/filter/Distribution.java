package org.sluice.cascade.filter;

/** A network's output f on each example, and the boosting distribution D = cost·exp(−y·f) that follows from it. */
final class Distribution {
    final float[] outputs;
    final float[] weights;
    private final Examples examples;
    private final float exponentCap;
    private double loss;

    Distribution(Examples examples, float exponentCap) {
        this.examples = examples;
        this.exponentCap = exponentCap;
        outputs = new float[examples.costs().length];
        weights = new float[outputs.length];
    }

    /** Σ D, continued linearly where the exponent is capped. */
    double loss() {
        return loss;
    }

    /** Sets f to {@code base + scale·change} and recomputes D. */
    void set(float[] base, float scale, float[] change) {
        Columns.addScaled(base, scale, change, outputs);
        loss = FilterKernel.weigh(outputs, examples.signs(), examples.costs(), exponentCap, weights);
    }

    /** Writes √D and y·√D. */
    void roots(float[] roots, float[] signedRoots) {
        float[] signs = examples.signs();
        for (int i = 0; i < weights.length; i++) {
            roots[i] = (float) Math.sqrt(weights[i]);
        }
        for (int i = 0; i < weights.length; i++) {
            signedRoots[i] = signs[i] * roots[i];
        }
    }
}

package org.sluice.cascade.filter;

/** A network's output f on each example, and AdaBoost's distribution D = cost·exp(−y·f) that follows from it. */
final class Distribution {
    final float[] outputs;
    final float[] weights;
    private final Examples examples;
    private double loss;

    Distribution(Examples examples) {
        this.examples = examples;
        outputs = new float[examples.costs().length];
        weights = new float[outputs.length];
    }

    /** Σ D. */
    double loss() {
        return loss;
    }

    /** Sets f to {@code base + scale·change} and recomputes D. */
    void set(float[] base, float scale, float[] change) {
        float[] signs = examples.signs();
        float[] costs = examples.costs();
        for (int i = 0; i < outputs.length; i++) {
            outputs[i] = base[i] + scale * change[i];
        }
        for (int i = 0; i < outputs.length; i++) {
            weights[i] = -signs[i] * outputs[i];
        }
        FilterKernel.exp(weights);
        loss = FilterKernel.dot(weights, costs);
        for (int i = 0; i < weights.length; i++) {
            weights[i] *= costs[i];
        }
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

package org.sluice.baselines.mlp;

/** The hidden layers' activation, named as in DL4J. Both methods work in place on the first {@code length} values. */
enum Squash {
    RELU,
    SIGMOID,
    TANH;

    void apply(float[] values, int length) {
        switch (this) {
            case RELU -> LayerKernel.rectify(values, length);
            case SIGMOID -> LayerKernel.logistic(values, length, 1, 0);
            case TANH -> LayerKernel.logistic(values, length, 2, -1);
        }
    }

    /** Multiplies each delta by the slope at which the activation gave its output. */
    void scaleBySlope(float[] deltas, float[] outputs, int length) {
        switch (this) {
            case RELU -> LayerKernel.keepWherePositive(deltas, outputs, length);
            case SIGMOID -> LayerKernel.scaleByLogisticSlope(deltas, outputs, length, 0);
            case TANH -> LayerKernel.scaleByLogisticSlope(deltas, outputs, length, -1);
        }
    }
}

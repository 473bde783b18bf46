package org.sluice.baselines.mlp;

import org.sluice.baselines.math.MatrixKernel;

/**
 * A dense layer, laid out for {@link MatrixKernel}.
 *
 * @param values a padded row of weights for each input, then one of biases
 */
record Layer(int inputs, int units, float[] values) {
    static Layer zero(int inputs, int units) {
        return new Layer(inputs, units, new float[Math.multiplyExact(inputs + 1, MatrixKernel.padded(units))]);
    }

    /** The length of a row of {@link #values}, and of a row of outputs. */
    int stride() {
        return MatrixKernel.padded(units);
    }

    int biasesAt() {
        return inputs * stride();
    }

    /** The number of parameters. */
    int size() {
        return (inputs + 1) * units;
    }

    /** Takes DL4J's order: each unit's weights, then the biases. */
    void copyFrom(float[] parameters, int at) {
        int stride = stride();
        for (int unit = 0; unit < units; unit++) {
            for (int input = 0; input < inputs; input++) {
                values[input * stride + unit] = parameters[at + unit * inputs + input];
            }
        }
        System.arraycopy(parameters, at + inputs * units, values, biasesAt(), units);
    }

    /** Writes each unit's weights, in rows of {@code length}. */
    void transposeInto(float[] out, int length) {
        int stride = stride();
        for (int unit = 0; unit < units; unit++) {
            for (int input = 0; input < inputs; input++) {
                out[unit * length + input] = values[input * stride + unit];
            }
        }
    }
}

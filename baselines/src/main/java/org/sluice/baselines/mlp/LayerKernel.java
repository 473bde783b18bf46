package org.sluice.baselines.mlp;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The steps between matrix products, from exactly rounded lane operations only. Lengths are multiples of 16. */
final class LayerKernel {
    private static final VectorSpecies<Float> SPECIES =
            FloatVector.SPECIES_PREFERRED.length() > 16 ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    /** Adding this rounds to a whole number, and leaves that number plus the exponent bias in the low bits. */
    private static final float ROUNDER = 0x1.8p23f + 127;
    /** Smaller numbers become 0, long before they are subnormal and slow. */
    private static final float TINY = 1e-30f;

    private LayerKernel() {}

    /** The decay rates and the step size of one Adam update. */
    record Step(float beta1, float beta2, float epsilon, float rate) {}

    /** Adds the row of {@code source} at {@code start} to each row of {@code values}. */
    static void addToRows(float[] source, int start, float[] values, int rows, int width) {
        for (int column = 0; column < width; column += LANES) {
            FloatVector added = load(source, start + column);
            for (int row = 0; row < rows; row++) {
                load(values, row * width + column).add(added).intoArray(values, row * width + column);
            }
        }
    }

    /** Writes the sum of the rows of {@code values} to {@code out} at {@code start}. */
    static void sumRows(float[] values, int rows, int width, float[] out, int start) {
        for (int column = 0; column < width; column += LANES) {
            FloatVector sum = FloatVector.zero(SPECIES);
            for (int row = 0; row < rows; row++) {
                sum = sum.add(load(values, row * width + column));
            }
            sum.intoArray(out, start + column);
        }
    }

    static void add(float[] values, float[] sums) {
        for (int at = 0; at < sums.length; at += LANES) {
            load(sums, at).add(load(values, at)).intoArray(sums, at);
        }
    }

    static void rectify(float[] values, int length) {
        for (int at = 0; at < length; at += LANES) {
            FloatVector value = load(values, at);
            value.blend(0f, value.lt(0f)).intoArray(values, at);
        }
    }

    static void keepWherePositive(float[] deltas, float[] outputs, int length) {
        for (int at = 0; at < length; at += LANES) {
            load(deltas, at)
                    .blend(0f, load(outputs, at).compare(VectorOperators.LE, 0f))
                    .intoArray(deltas, at);
        }
    }

    /** x becomes {@code scale / (1 + exp(-scale * x)) + low}. */
    static void logistic(float[] values, int length, float scale, float low) {
        for (int at = 0; at < length; at += LANES) {
            load(values, at).mul(-scale * 1.442695f).max(-40f).min(40f).intoArray(values, at);
        }
        powerOfTwo(values, length);
        for (int at = 0; at < length; at += LANES) {
            FloatVector.broadcast(SPECIES, scale)
                    .div(load(values, at).add(1f))
                    .add(low)
                    .intoArray(values, at);
        }
    }

    /** A Taylor polynomial for the fraction, times the whole power written into a float's exponent. */
    private static void powerOfTwo(float[] values, int length) {
        for (int at = 0; at < length; at += LANES) {
            FloatVector power = load(values, at);
            FloatVector rounded = power.add(ROUNDER);
            FloatVector x = power.sub(rounded.sub(ROUNDER)).mul(0.6931472f);
            FloatVector series =
                    x.mul(1 / 720f).add(1 / 120f).mul(x).add(1 / 24f).mul(x).add(1 / 6f);
            series = series.mul(x).add(0.5f).mul(x).add(1f).mul(x).add(1f);
            series.mul(rounded.reinterpretAsInts()
                            .lanewise(VectorOperators.LSHL, 23)
                            .reinterpretAsFloats())
                    .intoArray(values, at);
        }
    }

    /** The slope of {@link #logistic} at output y is (y - low)(1 - y). */
    static void scaleByLogisticSlope(float[] deltas, float[] outputs, int length, float low) {
        for (int at = 0; at < length; at += LANES) {
            FloatVector y = load(outputs, at);
            load(deltas, at).mul(y.sub(low)).mul(y.neg().add(1f)).intoArray(deltas, at);
        }
    }

    /** Adds {@code l2} times the first {@code length} weights to their gradients. */
    static void penalise(float[] weights, float[] gradients, int length, float l2) {
        for (int at = 0; at < length; at += LANES) {
            load(weights, at).mul(l2).add(load(gradients, at)).intoArray(gradients, at);
        }
    }

    static void adam(float[] weights, float[] gradients, float[] means, float[] squares, Step step) {
        average(means, gradients, step.beta1());
        for (int at = 0; at < weights.length; at += LANES) {
            FloatVector gradient = load(gradients, at);
            gradient.mul(gradient).intoArray(gradients, at);
        }
        average(squares, gradients, step.beta2());
        descend(weights, means, squares, step.rate(), step.epsilon());
    }

    private static void average(float[] averages, float[] values, float decay) {
        for (int at = 0; at < averages.length; at += LANES) {
            FloatVector average =
                    load(averages, at).mul(decay).add(load(values, at).mul(1 - decay));
            average.blend(0f, average.abs().lt(TINY)).intoArray(averages, at);
        }
    }

    private static void descend(float[] weights, float[] means, float[] squares, float rate, float epsilon) {
        for (int at = 0; at < weights.length; at += LANES) {
            FloatVector move =
                    load(means, at).mul(rate).div(load(squares, at).sqrt().add(epsilon));
            FloatVector weight = load(weights, at).sub(move);
            // Weights are multiplied by each other, so they get the square root of the limit.
            weight.blend(0f, weight.abs().lt(1e-15f)).intoArray(weights, at);
        }
    }

    private static FloatVector load(float[] values, int at) {
        return FloatVector.fromArray(SPECIES, values, at);
    }
}

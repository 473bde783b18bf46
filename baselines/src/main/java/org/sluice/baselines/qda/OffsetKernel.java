package org.sluice.baselines.qda;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Offsets from a mean, for a block of rows that lies feature after feature and is whole vectors long. */
final class OffsetKernel {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;

    private OffsetKernel() {}

    /**
     * Writes the offsets of the {@code varying} features, which ascend, to {@code centred}. The sum of the other
     * features' squared offsets goes to {@code squares}, after as many places as there are varying features.
     */
    static void centre(float[] values, float[] mean, int[] varying, float[] centred, float[] squares, int rows) {
        for (int row = 0; row < rows; row += SPECIES.length()) {
            FloatVector.zero(SPECIES).intoArray(squares, varying.length * rows + row);
        }
        for (int feature = 0, next = 0; feature < mean.length; feature++) {
            if (next < varying.length && varying[next] == feature) {
                subtract(values, feature * rows, mean[feature], centred, next++ * rows, rows);
            } else {
                addSquares(values, feature * rows, mean[feature], squares, varying.length * rows, rows);
            }
        }
    }

    private static void subtract(float[] values, int from, float mean, float[] out, int to, int rows) {
        for (int row = 0; row < rows; row += SPECIES.length()) {
            FloatVector.fromArray(SPECIES, values, from + row).sub(mean).intoArray(out, to + row);
        }
    }

    private static void addSquares(float[] values, int from, float mean, float[] sums, int to, int rows) {
        for (int row = 0; row < rows; row += SPECIES.length()) {
            FloatVector offset =
                    FloatVector.fromArray(SPECIES, values, from + row).sub(mean);
            offset.fma(offset, FloatVector.fromArray(SPECIES, sums, to + row)).intoArray(sums, to + row);
        }
    }

    static void square(float[] values, int length) {
        for (int at = 0; at < length; at += SPECIES.length()) {
            FloatVector value = FloatVector.fromArray(SPECIES, values, at);
            value.mul(value).intoArray(values, at);
        }
    }
}

package org.sluice.baselines.xgboost;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Applies one split to a block of rows. All arrays are whole vectors long. */
final class SelectKernel {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;

    private SelectKernel() {}

    /** Gives {@code value} to the rows that go left. */
    static void setLeft(float[] column, float threshold, float value, float[] out) {
        for (int at = 0; at < out.length; at += SPECIES.length()) {
            FloatVector.broadcast(SPECIES, value)
                    .blend(FloatVector.fromArray(SPECIES, out, at), goRight(column, at, threshold))
                    .intoArray(out, at);
        }
    }

    /** Gives {@code value} to the rows that go right. */
    static void setRight(float[] column, float threshold, float value, float[] out) {
        for (int at = 0; at < out.length; at += SPECIES.length()) {
            FloatVector.fromArray(SPECIES, out, at)
                    .blend(value, goRight(column, at, threshold))
                    .intoArray(out, at);
        }
    }

    /** Gives the rows that go right their values in {@code right}. */
    static void copyRight(float[] column, float threshold, float[] out, float[] right) {
        for (int at = 0; at < out.length; at += SPECIES.length()) {
            FloatVector.fromArray(SPECIES, out, at)
                    .blend(FloatVector.fromArray(SPECIES, right, at), goRight(column, at, threshold))
                    .intoArray(out, at);
        }
    }

    static void add(float[] values, float[] sums) {
        for (int at = 0; at < sums.length; at += SPECIES.length()) {
            FloatVector.fromArray(SPECIES, sums, at)
                    .add(FloatVector.fromArray(SPECIES, values, at))
                    .intoArray(sums, at);
        }
    }

    private static VectorMask<Float> goRight(float[] column, int at, float threshold) {
        return FloatVector.fromArray(SPECIES, column, at).compare(VectorOperators.GT, threshold);
    }
}

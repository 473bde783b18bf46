package org.sluice.core.neighbours;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Squared distances. Each lane holds a point and sums its features in order, so the vector width has no effect. */
final class DistanceKernel {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    /** How many points one call of {@link #toBlock} measures. */
    static final int BLOCK = 4 * LANES;

    private DistanceKernel() {}

    /** A width rounded up to whole vectors. */
    static int padded(int width) {
        return (width + LANES - 1) / LANES * LANES;
    }

    /**
     * Measures two queries against a block of points whose features lie {@code stride} apart. Writes the first query's
     * distances to {@code out}, then the second's.
     */
    static void toBlock(
            float[] points, int start, int stride, int width, float[] queries, int first, int second, float[] out) {
        FloatVector a0 = FloatVector.zero(SPECIES);
        FloatVector a1 = a0;
        FloatVector a2 = a0;
        FloatVector a3 = a0;
        FloatVector b0 = a0;
        FloatVector b1 = a0;
        FloatVector b2 = a0;
        FloatVector b3 = a0;
        for (int feature = 0, at = start; feature < width; feature++, at += stride) {
            FloatVector a = FloatVector.broadcast(SPECIES, queries[first + feature]);
            FloatVector b = FloatVector.broadcast(SPECIES, queries[second + feature]);
            FloatVector p0 = FloatVector.fromArray(SPECIES, points, at);
            FloatVector p1 = FloatVector.fromArray(SPECIES, points, at + LANES);
            FloatVector p2 = FloatVector.fromArray(SPECIES, points, at + 2 * LANES);
            FloatVector p3 = FloatVector.fromArray(SPECIES, points, at + 3 * LANES);
            FloatVector gap = p0.sub(a);
            a0 = gap.fma(gap, a0);
            gap = p1.sub(a);
            a1 = gap.fma(gap, a1);
            gap = p2.sub(a);
            a2 = gap.fma(gap, a2);
            gap = p3.sub(a);
            a3 = gap.fma(gap, a3);
            gap = p0.sub(b);
            b0 = gap.fma(gap, b0);
            gap = p1.sub(b);
            b1 = gap.fma(gap, b1);
            gap = p2.sub(b);
            b2 = gap.fma(gap, b2);
            gap = p3.sub(b);
            b3 = gap.fma(gap, b3);
        }
        a0.intoArray(out, 0);
        a1.intoArray(out, LANES);
        a2.intoArray(out, 2 * LANES);
        a3.intoArray(out, 3 * LANES);
        b0.intoArray(out, BLOCK);
        b1.intoArray(out, BLOCK + LANES);
        b2.intoArray(out, BLOCK + 2 * LANES);
        b3.intoArray(out, BLOCK + 3 * LANES);
    }

    /** Whether any of a block's distances is at most {@code limit}. */
    static boolean anyWithin(float[] distances, int start, float limit) {
        for (int at = start; at < start + BLOCK; at += LANES) {
            if (FloatVector.fromArray(SPECIES, distances, at)
                    .compare(VectorOperators.LE, limit)
                    .anyTrue()) {
                return true;
            }
        }
        return false;
    }

    /** The distance from a padded query to a box. Its rounding depends on the vector width: use it only with slack. */
    static float toBox(float[] low, float[] high, float[] queries, int query) {
        FloatVector sum = FloatVector.zero(SPECIES);
        for (int at = 0; at < low.length; at += LANES) {
            FloatVector values = FloatVector.fromArray(SPECIES, queries, query + at);
            FloatVector below = FloatVector.fromArray(SPECIES, low, at);
            FloatVector above = FloatVector.fromArray(SPECIES, high, at);
            FloatVector gap = values.sub(values.blend(below, values.lt(below)).blend(above, above.lt(values)));
            sum = gap.fma(gap, sum);
        }
        return sum.reduceLanes(VectorOperators.ADD);
    }
}

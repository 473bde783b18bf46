package org.sluice.baselines.qda;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Second moments, in doubles: a float's rounding would hide the small variances that a small {@code reg} is for. */
final class ProductKernel {
    private static final int PADDING = 8;
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED.length() > PADDING
            ? DoubleVector.SPECIES_512
            : DoubleVector.SPECIES_PREFERRED;

    private ProductKernel() {}

    static int padded(int length) {
        return (length + PADDING - 1) / PADDING * PADDING;
    }

    /** Adds each row's outer product with itself to at least the lower triangle of {@code sums}. */
    static void addOuterProducts(double[] rows, int count, int width, double[] sums) {
        for (int i = 0; i < width; i += 4) {
            for (int j = 0; j < i + 4; j += SPECIES.length()) {
                addTile(rows, count, width, sums, i, j);
            }
        }
    }

    private static void addTile(double[] rows, int count, int width, double[] sums, int i, int j) {
        DoubleVector sum0 = DoubleVector.fromArray(SPECIES, sums, i * width + j);
        DoubleVector sum1 = DoubleVector.fromArray(SPECIES, sums, (i + 1) * width + j);
        DoubleVector sum2 = DoubleVector.fromArray(SPECIES, sums, (i + 2) * width + j);
        DoubleVector sum3 = DoubleVector.fromArray(SPECIES, sums, (i + 3) * width + j);
        for (int row = 0; row < count; row++) {
            int at = row * width;
            DoubleVector values = DoubleVector.fromArray(SPECIES, rows, at + j);
            sum0 = values.fma(DoubleVector.broadcast(SPECIES, rows[at + i]), sum0);
            sum1 = values.fma(DoubleVector.broadcast(SPECIES, rows[at + i + 1]), sum1);
            sum2 = values.fma(DoubleVector.broadcast(SPECIES, rows[at + i + 2]), sum2);
            sum3 = values.fma(DoubleVector.broadcast(SPECIES, rows[at + i + 3]), sum3);
        }
        sum0.intoArray(sums, i * width + j);
        sum1.intoArray(sums, (i + 1) * width + j);
        sum2.intoArray(sums, (i + 2) * width + j);
        sum3.intoArray(sums, (i + 3) * width + j);
    }
}

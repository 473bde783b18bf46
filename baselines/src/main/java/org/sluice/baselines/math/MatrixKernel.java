package org.sluice.baselines.math;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** Small matrix products. Each cell is summed in order in one lane, so the vector width has no effect. */
public final class MatrixKernel {
    /** The rows of the right factor and of the product are a multiple of this long. */
    private static final int PADDING = 16;

    private static final VectorSpecies<Float> SPECIES =
            FloatVector.SPECIES_PREFERRED.length() > PADDING ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    private MatrixKernel() {}

    /** A left factor, whose cell (i, j) is {@code values[i * rowStep + j * columnStep]}. */
    public record Left(float[] values, int rows, int columns, int rowStep, int columnStep) {}

    public static int padded(int length) {
        return (length + PADDING - 1) / PADDING * PADDING;
    }

    /** Sets {@code product} to left times right. Both hold rows of {@code width} values, a {@link #padded} number. */
    public static void multiply(Left left, float[] right, float[] product, int width) {
        int column = 0;
        for (; column + 4 * LANES <= width; column += 4 * LANES) {
            for (int row = 0; row < left.rows(); row += 4) {
                fourVectors(left, row, right, product, width, column);
            }
        }
        for (; column < width; column += LANES) {
            for (int row = 0; row < left.rows(); row += 4) {
                oneVector(left, row, right, product, width, column);
            }
        }
    }

    /** Four rows at once; past the last row, that one is computed again. */
    private static void fourVectors(Left left, int row0, float[] right, float[] product, int width, int column) {
        int row1 = Math.min(row0 + 1, left.rows() - 1);
        int row2 = Math.min(row0 + 2, left.rows() - 1);
        int row3 = Math.min(row0 + 3, left.rows() - 1);
        float[] values = left.values();
        int rowStep = left.rowStep();
        int step = left.columnStep();
        FloatVector a0 = FloatVector.zero(SPECIES);
        FloatVector a1 = a0;
        FloatVector a2 = a0;
        FloatVector a3 = a0;
        FloatVector b0 = a0;
        FloatVector b1 = a0;
        FloatVector b2 = a0;
        FloatVector b3 = a0;
        FloatVector c0 = a0;
        FloatVector c1 = a0;
        FloatVector c2 = a0;
        FloatVector c3 = a0;
        FloatVector d0 = a0;
        FloatVector d1 = a0;
        FloatVector d2 = a0;
        FloatVector d3 = a0;
        for (int i = 0, terms = left.columns(); i < terms; i++) {
            FloatVector a = FloatVector.fromArray(SPECIES, right, i * width + column);
            FloatVector b = FloatVector.fromArray(SPECIES, right, i * width + column + LANES);
            FloatVector c = FloatVector.fromArray(SPECIES, right, i * width + column + 2 * LANES);
            FloatVector d = FloatVector.fromArray(SPECIES, right, i * width + column + 3 * LANES);
            FloatVector factor = FloatVector.broadcast(SPECIES, values[row0 * rowStep + i * step]);
            a0 = a.fma(factor, a0);
            b0 = b.fma(factor, b0);
            c0 = c.fma(factor, c0);
            d0 = d.fma(factor, d0);
            factor = FloatVector.broadcast(SPECIES, values[row1 * rowStep + i * step]);
            a1 = a.fma(factor, a1);
            b1 = b.fma(factor, b1);
            c1 = c.fma(factor, c1);
            d1 = d.fma(factor, d1);
            factor = FloatVector.broadcast(SPECIES, values[row2 * rowStep + i * step]);
            a2 = a.fma(factor, a2);
            b2 = b.fma(factor, b2);
            c2 = c.fma(factor, c2);
            d2 = d.fma(factor, d2);
            factor = FloatVector.broadcast(SPECIES, values[row3 * rowStep + i * step]);
            a3 = a.fma(factor, a3);
            b3 = b.fma(factor, b3);
            c3 = c.fma(factor, c3);
            d3 = d.fma(factor, d3);
        }
        a0.intoArray(product, row0 * width + column);
        a1.intoArray(product, row1 * width + column);
        a2.intoArray(product, row2 * width + column);
        a3.intoArray(product, row3 * width + column);
        b0.intoArray(product, row0 * width + column + LANES);
        b1.intoArray(product, row1 * width + column + LANES);
        b2.intoArray(product, row2 * width + column + LANES);
        b3.intoArray(product, row3 * width + column + LANES);
        c0.intoArray(product, row0 * width + column + 2 * LANES);
        c1.intoArray(product, row1 * width + column + 2 * LANES);
        c2.intoArray(product, row2 * width + column + 2 * LANES);
        c3.intoArray(product, row3 * width + column + 2 * LANES);
        d0.intoArray(product, row0 * width + column + 3 * LANES);
        d1.intoArray(product, row1 * width + column + 3 * LANES);
        d2.intoArray(product, row2 * width + column + 3 * LANES);
        d3.intoArray(product, row3 * width + column + 3 * LANES);
    }

    private static void oneVector(Left left, int row0, float[] right, float[] product, int width, int column) {
        int row1 = Math.min(row0 + 1, left.rows() - 1);
        int row2 = Math.min(row0 + 2, left.rows() - 1);
        int row3 = Math.min(row0 + 3, left.rows() - 1);
        float[] values = left.values();
        int rowStep = left.rowStep();
        int step = left.columnStep();
        FloatVector a0 = FloatVector.zero(SPECIES);
        FloatVector a1 = a0;
        FloatVector a2 = a0;
        FloatVector a3 = a0;
        for (int i = 0, terms = left.columns(); i < terms; i++) {
            FloatVector a = FloatVector.fromArray(SPECIES, right, i * width + column);
            a0 = a.fma(FloatVector.broadcast(SPECIES, values[row0 * rowStep + i * step]), a0);
            a1 = a.fma(FloatVector.broadcast(SPECIES, values[row1 * rowStep + i * step]), a1);
            a2 = a.fma(FloatVector.broadcast(SPECIES, values[row2 * rowStep + i * step]), a2);
            a3 = a.fma(FloatVector.broadcast(SPECIES, values[row3 * rowStep + i * step]), a3);
        }
        a0.intoArray(product, row0 * width + column);
        a1.intoArray(product, row1 * width + column);
        a2.intoArray(product, row2 * width + column);
        a3.intoArray(product, row3 * width + column);
    }
}

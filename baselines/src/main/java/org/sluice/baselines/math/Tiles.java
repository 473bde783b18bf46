package org.sluice.baselines.math;

/**
 * Part of a left factor, in tiles of four rows whose terms lie side by side. A term that is 0 in all four is left out,
 * which changes no sum, and spares most of the work on one-hot columns and on units that are off. For one thread.
 */
final class Tiles {
    static final int ROWS = 4;
    /** About what fits in the first cache beside the right factor. */
    private static final int TERMS = 1024;

    private static final int MOST_TILES = 64;

    private final int[] starts = new int[MOST_TILES + 1];
    private float[] factors = new float[0];
    private int[] offsets = new int[0];
    private int firstRow;
    private int lastRow;

    /** Takes rows from {@code first} on, for a right factor of this width. Returns the number of tiles. */
    int pack(MatrixKernel.Left left, int first, int width) {
        if (offsets.length < TERMS + left.columns()) {
            offsets = new int[TERMS + left.columns()];
            factors = new float[ROWS * offsets.length];
        }
        firstRow = first;
        lastRow = left.rows() - 1;
        int count = 0;
        for (; count < MOST_TILES && first + count * ROWS <= lastRow && starts[count] < TERMS; count++) {
            starts[count + 1] = packTile(left, count, width);
        }
        return count;
    }

    /** Each term's four factors. */
    float[] factors() {
        return factors;
    }

    /** Where each term's row of the right factor starts. */
    int[] offsets() {
        return offsets;
    }

    /** A tile's first term. */
    int start(int tile) {
        return starts[tile];
    }

    /** Past the last row, that one is computed again. */
    int row(int tile, int index) {
        return Math.min(firstRow + tile * ROWS + index, lastRow);
    }

    /** Not with vectors of four: a second species in one process made the products ten times slower. */
    private int packTile(MatrixKernel.Left left, int tile, int width) {
        float[] values = left.values();
        float[] out = factors;
        int[] places = offsets;
        int row0 = row(tile, 0) * left.rowStep();
        int row1 = row(tile, 1) * left.rowStep();
        int row2 = row(tile, 2) * left.rowStep();
        int row3 = row(tile, 3) * left.rowStep();
        int step = left.columnStep();
        int kept = starts[tile];
        for (int first = 0; first < left.columns(); first += Long.SIZE) {
            // First a bit for each term, since a branch on the data is mispredicted, and a store whose place depends on
            // them stalls.
            long present = 0;
            for (int term = Math.min(left.columns(), first + Long.SIZE) - 1, at = term * step;
                    term >= first;
                    term--, at -= step) {
                int bits = Float.floatToRawIntBits(values[row0 + at])
                        | Float.floatToRawIntBits(values[row1 + at])
                        | Float.floatToRawIntBits(values[row2 + at])
                        | Float.floatToRawIntBits(values[row3 + at]);
                present = 2 * present + (-(bits & Integer.MAX_VALUE) >>> 31);
            }
            for (; present != 0; present &= present - 1, kept++) {
                int term = first + Long.numberOfTrailingZeros(present);
                out[ROWS * kept] = values[row0 + term * step];
                out[ROWS * kept + 1] = values[row1 + term * step];
                out[ROWS * kept + 2] = values[row2 + term * step];
                out[ROWS * kept + 3] = values[row3 + term * step];
                places[kept] = term * width;
            }
        }
        return kept;
    }
}

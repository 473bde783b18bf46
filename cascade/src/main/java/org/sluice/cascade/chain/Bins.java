package org.sluice.cascade.chain;

import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;

/** Each value's place among equal divisions of [0, 1], row by row, for finding ranges. */
final class Bins {
    static final int COUNT = 128;

    private final byte[][] byRow;

    Bins(Dataset rows) {
        float[][] columns = rows.columns();
        byRow = new byte[rows.rows()][columns.length];
        Parallel.forRanges(byRow.length, 256, (from, to) -> {
            for (int feature = 0; feature < columns.length; feature++) {
                fill(columns[feature], feature, from, to);
            }
        });
    }

    byte[] of(int row) {
        return byRow[row];
    }

    private void fill(float[] column, int feature, int from, int to) {
        for (int row = from; row < to; row++) {
            byRow[row][feature] = (byte) Math.min(COUNT - 1, (int) (column[row] * COUNT));
        }
    }
}

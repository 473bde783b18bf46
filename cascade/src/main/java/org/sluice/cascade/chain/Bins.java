package org.sluice.cascade.chain;

import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;

/** Each value's place among equal divisions of [0, 1], row by row, for scoring stumps. */
final class Bins {
    static final int COUNT = 32;

    private final byte[][] byRow;

    Bins(Dataset rows) {
        float[][] columns = rows.columns();
        byRow = new byte[rows.rows()][];
        Parallel.forRanges(byRow.length, 256, (from, to) -> {
            for (int row = from; row < to; row++) {
                byte[] bins = new byte[columns.length];
                for (int feature = 0; feature < bins.length; feature++) {
                    bins[feature] = (byte) Math.max(0, Math.min(COUNT - 1, (int) (columns[feature][row] * COUNT)));
                }
                byRow[row] = bins;
            }
        });
    }

    byte[] of(int row) {
        return byRow[row];
    }
}

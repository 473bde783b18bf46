package org.sluice.baselines.tree;

import java.util.Arrays;

/**
 * Some rows in ordered bins, with the class weights and the number of rows to the left of each edge. Many rows share
 * bins of equal width; a few are sorted, a value to a bin. Its buffers are reused from fill to fill.
 */
final class Histogram {
    private static final int MOST_SORTED = 48;
    private static final int FEWEST_BINS = 16;
    private static final int MOST_CELLS = 1 << 15;

    private final int[] fewKeys = new int[MOST_SORTED + RankKernel.SPARE];
    private int[] binOfRow = new int[fewKeys.length];
    /** For each edge, a weight for each class and then the number of rows. */
    private long[] cells = new long[0];

    private Keys keys = new ValueKeys(new float[0]);
    private int stride;
    private int rows;
    private int bins;
    private int lowest;
    private int highest;
    private int shift;

    /**
     * Bins the rows from {@code from} up to {@code to}, unless they all have one value.
     *
     * @param before holds, at {@code at}, the cells of the rows that lie to the left of all these
     */
    boolean fill(Keys given, WeightedRows source, int from, int to, long[] before, int at, int classes) {
        rows = to - from;
        keys = isSorted() ? given.exact() : given;
        if (binOfRow.length < rows) {
            binOfRow = new int[rows];
        }
        long extremes = keys.gather(source.ids(), from, to, isSorted() ? fewKeys : binOfRow);
        lowest = (int) (extremes >> 32);
        highest = (int) extremes;
        if (lowest == highest) {
            return !keys.equals(keys.exact()) && fill(keys.exact(), source, from, to, before, at, classes);
        }
        stride = classes + 1;
        if (isSorted()) {
            RankKernel.rank(fewKeys, rows, binOfRow);
            shift = 0;
            bins = rows;
        } else {
            int most = Math.max(FEWEST_BINS, Math.min(2 * rows, MOST_CELLS) / stride);
            shift = Math.max(
                    0, Integer.numberOfLeadingZeros(most) + 1 - Integer.numberOfLeadingZeros(highest - lowest));
            bins = ((highest - lowest) >>> shift) + 1;
        }
        int length = (bins + 1) * stride;
        if (cells.length < length) {
            cells = new long[2 * length];
        }
        System.arraycopy(before, at, cells, 0, stride);
        Arrays.fill(cells, stride, length, 0);
        count(source, from);
        for (int first = 0; first < stride; first++) {
            accumulate(cells, first, stride, length);
        }
        return true;
    }

    /** One class at a time, so that the running sum stays in a register. */
    private static void accumulate(long[] cells, int first, int stride, int length) {
        long sum = 0;
        for (int cell = first; cell < length; cell += stride) {
            sum += cells[cell];
            cells[cell] = sum;
        }
    }

    private void count(WeightedRows source, int from) {
        int[] labels = source.labels();
        long[] weights = source.weights();
        int offset = isSorted() ? 0 : lowest;
        for (int i = 0; i < rows; i++) {
            int edge = (((binOfRow[i] - offset) >>> shift) + 1) * stride;
            cells[edge + labels[from + i]] += weights[from + i];
            cells[edge + stride - 1]++;
        }
    }

    private boolean isSorted() {
        return rows <= MOST_SORTED;
    }

    int bins() {
        return bins;
    }

    long[] cells() {
        return cells;
    }

    /** Where an edge's cells start. Edge {@code b} is the left edge of bin {@code b}. */
    int cellsAt(int edge) {
        return edge * stride;
    }

    int rowsLeftOf(int edge) {
        return (int) cells[(edge + 1) * stride - 1];
    }

    boolean mayHoldSeveralValues(int bin) {
        if (isSorted()) {
            return false;
        }
        int last = bin == bins - 1 ? highest : lowest + ((bin + 1) << shift) - 1;
        return keys.spanSeveralValues(lowest + (bin << shift), last);
    }

    /** The value key up to which rows lie to the left of an inner edge. */
    int pivot(int edge) {
        if (!isSorted()) {
            return keys.ceiling(lowest + (edge << shift) - 1);
        }
        int key = lowest;
        for (int i = 0; i < rows; i++) {
            key = Math.max(key, binOfRow[i] < edge ? fewKeys[i] : key);
        }
        return keys.ceiling(key);
    }

    /** Copies each row to its bin's next place in {@code target}, and skips those of bins whose place is negative. */
    void collect(WeightedRows source, int from, int[] places, WeightedRows target) {
        for (int i = 0; i < rows; i++) {
            int bin = (binOfRow[i] - lowest) >>> shift;
            int place = places[bin];
            if (place >= 0) {
                target.ids()[place] = source.ids()[from + i];
                target.labels()[place] = source.labels()[from + i];
                target.weights()[place] = source.weights()[from + i];
                places[bin] = place + 1;
            }
        }
    }
}

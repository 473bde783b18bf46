package org.sluice.baselines.tree;

/** Whole numbers that order a column's rows as its values do. */
sealed interface Keys permits RankKeys, ValueKeys {
    /**
     * Writes the keys of {@code rows} from {@code from} up to {@code to} to the start of {@code out}.
     *
     * @return the lowest key in the high half, and the highest in the low half
     */
    long gather(int[] rows, int from, int to, int[] out);

    /** Whether the keys from {@code low} to {@code high}, both included, may stand for different values. */
    boolean spanSeveralValues(int low, int high);

    /** The {@link ValueKeys#keyOf} that divides the values with keys up to this one from the others. */
    int ceiling(int key);

    /** Keys that differ wherever the values do. */
    Keys exact();
}

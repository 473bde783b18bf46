package org.sluice.core.split;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.sluice.core.InputException;
import org.sluice.core.Names;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Tag;

/**
 * Ways to divide rows. Each but {@link #CUTOFF} keeps rows with equal features ({@link Tag#TWIN}) on one side, even where
 * that takes a row out of its group or its place in time, and gives a class of one row to training.
 */
public enum Splitter {
    /** Each class at random. */
    RANDOM,
    /** Each class in time order: the later rows are held out. */
    TIME,
    /** Whole files. */
    FILE,
    /** Whole groups. */
    GROUP,
    /** All classes at one moment: every held-out row is later than every training row. */
    CUTOFF;

    /**
     * Holds out about {@code testShare} of each class, or for a cut-off of all rows.
     *
     * @param data labelled rows
     * @param testShare the share to hold out, between 0 and 1
     * @param seed decides every random choice
     * @return the remaining and the held-out rows
     */
    public Split holdOut(Dataset data, double testShare, long seed) {
        int[] parts = parts(data, new double[] {1 - testShare, testShare}, seed);
        return new Split(data.where(row -> parts[row] < 1), data.where(row -> parts[row] == 1));
    }

    /**
     * Holds out about {@code testShare} of one class, and nothing of the others, so their twins stay in training. That
     * can only make the held rows look harder: leaving those rows out would flatter a false alarm rate.
     *
     * @param data labelled rows
     * @param label the class's index
     * @param testShare the share to hold out, between 0 and 1
     * @param seed decides every random choice
     * @return the remaining and the held-out rows
     */
    public Split holdOutOfClass(Dataset data, int label, double testShare, long seed) {
        int[] labels = data.labels();
        int[] members = Indices.where(labels.length, row -> labels[row] == label);
        int[] parts = parts(data.select(members), new double[] {1 - testShare, testShare}, seed);
        BitSet held = new BitSet();
        IntStream.range(0, members.length).filter(i -> parts[i] == 1).forEach(i -> held.set(members[i]));
        return new Split(data.where(row -> !held.get(row)), data.where(held::get));
    }

    /**
     * {@return folds for cross-validation} In time order, each fold validates on one block and trains on the earlier
     * ones.
     * @param data labelled rows
     * @param count the number of folds
     * @param seed decides every random choice
     */
    public List<Split> folds(Dataset data, int count, long seed) {
        return IntStream.range(0, count)
                .mapToObj(foldByIndex(data, count, seed))
                .toList();
    }

    /**
     * {@return one of the {@link #folds}, without the cost of the others}
     * @param data labelled rows
     * @param count the number of folds
     * @param index which of them, from 0
     * @param seed decides every random choice
     */
    public Split fold(Dataset data, int count, int index, long seed) {
        return foldByIndex(data, count, seed).apply(index);
    }

    private IntFunction<Split> foldByIndex(Dataset data, int count, long seed) {
        boolean ordered = this == TIME || this == CUTOFF;
        int first = ordered ? 1 : 0;
        double[] shares = new double[first + count];
        Arrays.fill(shares, 1.0 / shares.length);
        int[] parts = parts(data, shares, seed);
        return index -> new Split(
                data.where(row -> ordered ? parts[row] < first + index : parts[row] != index),
                data.where(row -> parts[row] == first + index));
    }

    private int[] parts(Dataset data, double[] shares, long seed) {
        if (this == CUTOFF) {
            return TimeBlocks.of(required(data, Tag.TIME, "timestamps"), shares);
        }
        Partition partition = new Partition(data, shares);
        switch (this) {
            case TIME -> partition.inOrder(required(data, Tag.TIME, "timestamps"));
            case FILE -> partition.byGroup(required(data, Tag.FILE, "several files"), seed);
            case GROUP -> partition.byGroup(required(data, Tag.GROUP, "a column to group by"), seed);
            default -> partition.atRandom(seed);
        }
        return partition.partOfEachRow();
    }

    private int[] required(Dataset data, Tag tag, String need) {
        int[] values = data.tag(tag);
        if (values == null) {
            throw new InputException(
                    "A split by " + Names.of(this) + " needs " + need + ", which this data lacks. Use --split random.");
        }
        return values;
    }
}

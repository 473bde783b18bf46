package org.sluice.core.split;

import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.sluice.core.InputException;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Tag;

/** Deals rows into parts of given shares, class by class, keeping twins together. Part 0 is a training part. */
final class Partition {
    /** The part of rows that are never held out. */
    private static final int ALWAYS_TRAINING = -1;

    private static final int UNDECIDED = -2;

    private final Dataset data;
    private final double[] shares;
    private final int[] twins;
    private final int[] partOfTwins;
    private final int[][] rowsByClass;
    private final long[] partSizes;

    Partition(Dataset data, double[] shares) {
        this.data = data;
        this.shares = shares;
        twins = Objects.requireNonNullElseGet(data.tag(Tag.TWIN), () -> Indices.range(0, data.rows()));
        partOfTwins = new int[Arrays.stream(twins).max().orElse(0) + 1];
        Arrays.fill(partOfTwins, UNDECIDED);
        rowsByClass = data.rowsByClass();
        partSizes = new long[shares.length];
        for (int[] rows : rowsByClass) {
            if (rows.length > 0 && Arrays.stream(rows).allMatch(row -> twins[row] == twins[rows[0]])) {
                place(rows[0], ALWAYS_TRAINING);
            }
        }
    }

    int[] partOfEachRow() {
        return Arrays.stream(twins).map(twin -> partOfTwins[twin]).toArray();
    }

    void atRandom(long seed) {
        for (int label : rarestFirst()) {
            int[] rows = rowsByClass[label];
            Seeds.shuffleFront(
                    rows,
                    rows.length,
                    new SplittableRandom(Seeds.derive(seed, data.classes().get(label))));
            long[] dealt = new long[shares.length];
            int[] open = Arrays.stream(rows)
                    .filter(row -> partOfTwins[twins[row]] == UNDECIDED)
                    .toArray();
            Arrays.stream(rows)
                    .map(row -> partOfTwins[twins[row]])
                    .filter(part -> part != UNDECIDED)
                    .forEach(part -> dealt[Math.max(part, 0)]++);
            for (int row : open) {
                dealt[place(row, neediest(dealt, rows.length))]++;
            }
        }
    }

    void inOrder(int[] times) {
        for (int label : rarestFirst()) {
            long[] ordered = Arrays.stream(rowsByClass[label])
                    .mapToLong(row -> ((long) times[row] << 32) | row)
                    .sorted()
                    .toArray();
            int part = 0;
            double end = shares[0];
            for (int i = 0; i < ordered.length; i++) {
                while (part + 1 < shares.length && i >= end * ordered.length - 1e-9) {
                    end += shares[++part];
                }
                place((int) ordered[i], part);
            }
        }
    }

    /** Each group goes to the part that most lacks its classes; rare classes count as much as common ones. */
    void byGroup(int[] groups, long seed) {
        int[][] members = Indices.byKey(groups, Arrays.stream(groups).max().orElse(0) + 1);
        IntPredicate boundToTraining =
                group -> Arrays.stream(members[group]).anyMatch(row -> partOfTwins[twins[row]] == ALWAYS_TRAINING);
        int[] order = Indices.where(members.length, group -> members[group].length > 0 && !boundToTraining.test(group));
        Arrays.stream(Indices.where(members.length, boundToTraining))
                .flatMap(group -> Arrays.stream(members[group]))
                .forEach(row -> place(row, ALWAYS_TRAINING));
        if (order.length < shares.length) {
            throw new InputException(
                    "This split needs at least " + shares.length + " files or groups to deal out, and these rows have "
                            + order.length + ". Use fewer folds, or --split random.");
        }
        Seeds.shuffleFront(order, order.length, new SplittableRandom(seed));
        int[] labels = data.labels();
        double[][] filled = new double[shares.length][rowsByClass.length];
        for (int i = 0; i < order.length; i++) {
            int[] rows = members[order[i]];
            IntToDoubleFunction fullness = part -> Arrays.stream(rows)
                            .mapToDouble(row -> filled[part][labels[row]] / rowsByClass[labels[row]].length)
                            .sum()
                    / shares[part];
            // The first groups go one to a part, so that no part stays empty.
            int part = i < shares.length ? i : least(fullness);
            for (int row : rows) {
                filled[part][labels[row]] += 1.0 / rowsByClass[labels[row]].length;
                place(row, part);
            }
        }
    }

    /** Rare classes choose first, since their twins in other classes must follow them. */
    private int[] rarestFirst() {
        return Indices.sortedBy(rowsByClass.length, label -> rowsByClass[label].length);
    }

    /** Training gets a class's first row, and so the odd one of two halves. */
    private int neediest(long[] dealt, int total) {
        if (shares.length == 2) {
            return dealt[0] == 0 || (dealt[1] > 0 && dealt[0] < shares[0] * total - 1e-9) ? 0 : 1;
        }
        return least(part -> dealt[part] / shares[part]);
    }

    /** The part of least fullness; among equals, the smallest for its share. */
    private int least(IntToDoubleFunction fullness) {
        int best = 0;
        double lowest = fullness.applyAsDouble(0);
        for (int part = 1; part < shares.length; part++) {
            double value = fullness.applyAsDouble(part);
            if (value < lowest
                    || (value <= lowest && partSizes[part] / shares[part] < partSizes[best] / shares[best])) {
                best = part;
                lowest = value;
            }
        }
        return best;
    }

    /** Returns the part that the row is in: that of its twins, if they were placed before. */
    private int place(int row, int part) {
        if (partOfTwins[twins[row]] == UNDECIDED) {
            partOfTwins[twins[row]] = part;
        }
        int placed = Math.max(partOfTwins[twins[row]], 0);
        partSizes[placed]++;
        return placed;
    }
}

package org.sluice.core.learn;

import java.util.List;
import org.sluice.core.Parallel;

/**
 * Class probabilities of some rows.
 *
 * @param classes the classes' names, in the order of a row's values
 * @param values each row's probability of each class, row after row
 */
public record Probabilities(List<String> classes, float[] values) {
    /** The classes of a model that another one trains on a two-class problem of its own making. */
    public static final List<String> TWO_CLASSES = List.of("negative", "positive");

    /** Keeps log-odds finite. */
    private static final double SMALLEST = 1e-7;

    /** {@return the number of rows} */
    public int rows() {
        return values.length / classes.size();
    }

    /**
     * {@return a row's probability of one class}
     * @param row the row's index, from 0
     * @param label the class's index
     */
    public float get(int row, int label) {
        return values[row * classes.size() + label];
    }

    /**
     * {@return of {@link #TWO_CLASSES}, the log-odds of the second}
     * @param row the row's index, from 0
     */
    public double logOdds(int row) {
        return StrictMath.log((get(row, 1) + SMALLEST) / (get(row, 0) + SMALLEST));
    }

    /**
     * {@return the probability of all other classes: a sum, since a difference from 1 would round the smallest into
     * ties}
     * @param row the row's index, from 0
     * @param label the index of the class to leave out
     */
    public double ofOthers(int row, int label) {
        double sum = 0;
        for (int other = 0, count = classes.size(); other < count; other++) {
            sum += other == label ? 0 : get(row, other);
        }
        return sum;
    }

    /** {@return each row's first class of highest probability} */
    public int[] mostProbable() {
        int count = classes.size();
        int[] labels = new int[rows()];
        Parallel.forRanges(labels.length, 1 << 13, (from, to) -> {
            for (int row = from; row < to; row++) {
                int start = row * count;
                int best = 0;
                for (int label = 1; label < count; label++) {
                    if (values[start + label] > values[start + best]) {
                        best = label;
                    }
                }
                labels[row] = best;
            }
        });
        return labels;
    }
}

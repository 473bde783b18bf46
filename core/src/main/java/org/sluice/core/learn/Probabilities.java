package org.sluice.core.learn;

import java.util.List;
import org.sluice.core.Parallel;

/**
 * Class probabilities of some rows.
 *
 * @param values each row's probability of each class, row after row
 */
public record Probabilities(List<String> classes, float[] values) {
    public int rows() {
        return values.length / classes.size();
    }

    public float get(int row, int label) {
        return values[row * classes.size() + label];
    }

    /** Each row's first class of highest probability. */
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

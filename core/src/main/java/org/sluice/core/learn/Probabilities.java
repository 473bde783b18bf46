package org.sluice.core.learn;

import java.util.List;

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
        for (int row = 0; row < labels.length; row++) {
            int start = row * count;
            int best = 0;
            for (int label = 1; label < count; label++) {
                if (values[start + label] > values[start + best]) {
                    best = label;
                }
            }
            labels[row] = best;
        }
        return labels;
    }
}

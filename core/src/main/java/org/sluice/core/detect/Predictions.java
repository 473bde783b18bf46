package org.sluice.core.detect;

import org.sluice.core.learn.Probabilities;

/**
 * A detector's answers.
 *
 * @param labels for each row, an index into the probabilities' classes
 */
public record Predictions(Probabilities probabilities, int[] labels) {
    public int rows() {
        return labels.length;
    }

    public String className(int row) {
        return probabilities.classes().get(labels[row]);
    }

    /** The model's probability of the predicted class. */
    public float confidence(int row) {
        return probabilities.get(row, labels[row]);
    }
}

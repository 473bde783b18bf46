package org.sluice.core.detect;

import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Schema;
import org.sluice.core.learn.Probabilities;

/**
 * A detector's answers.
 *
 * @param probabilities calibrated, so the predicted class need not have the highest: a rare attack is worth an alert at a lower one
 * @param labels for each row, an index into the probabilities' classes, or their number for {@value Schema#UNKNOWN}
 * @param attackScores what alarms are decided on, higher being more suspicious; empty if no class is benign
 * @param benign the label of the benign class, or -1
 */
public record Predictions(Probabilities probabilities, int[] labels, float[] attackScores, int benign) {
    /** {@return the number of rows} */
    public int rows() {
        return labels.length;
    }

    /**
     * {@return a row's predicted class, or {@value Schema#UNKNOWN}}
     * @param row the row's index, from 0
     */
    public String className(int row) {
        return isUnknown(row) ? Schema.UNKNOWN : probabilities.classes().get(labels[row]);
    }

    /**
     * {@return whether the row is taken for an attack, known or not}
     * @param row the row's index, from 0
     */
    public boolean isFlagged(int row) {
        return labels[row] != benign;
    }

    /** {@return the indices of the flagged rows, in order} */
    public int[] flagged() {
        return Indices.where(rows(), this::isFlagged);
    }

    /**
     * {@return the probability that the predicted class is right; for an unknown row, that it is any attack}
     * @param row the row's index, from 0
     */
    public float confidence(int row) {
        return isUnknown(row) ? 1 - probabilities.get(row, benign) : probabilities.get(row, labels[row]);
    }

    private boolean isUnknown(int row) {
        return labels[row] == probabilities.classes().size();
    }

    /**
     * {@return a model's answers on validation rows, calibrated on those very rows: enough to compare candidates}
     * @param raw the model's probabilities for the rows
     * @param rows the labelled validation rows
     */
    public static Predictions ofValidation(Probabilities raw, Dataset rows) {
        Calibration calibration = Calibrator.thinned(raw, rows, rows.weights(), 0);
        return DecisionRule.MOST_PROBABLE.decide(
                rows, raw, calibration, rows.schema().withClasses(raw.classes()).benignLabel());
    }
}

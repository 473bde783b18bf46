package org.sluice.core.metrics;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.sluice.core.Names;

/** A score of a confusion matrix. NaN where the rows that it needs are absent. */
public enum Metric {
    /** The mean recall of the classes that have rows. */
    BALANCED_ACCURACY,
    /** The mean F1 of the classes that have rows or are predicted. */
    MACRO_F1,
    /** The mean precision of the classes that have rows or are predicted. */
    MACRO_PRECISION,
    /** The geometric mean of the recalls. */
    G_MEAN,
    ACCURACY,
    /** The share of benign rows flagged as any attack. */
    FALSE_ALARM_RATE,
    /** The share of attack rows passed as benign. */
    MISS_RATE;

    public static Metric named(String name) {
        return Names.constant("metric", name, Metric.class);
    }

    public boolean higherIsBetter() {
        return this != FALSE_ALARM_RATE && this != MISS_RATE;
    }

    public double of(ConfusionMatrix matrix) {
        long[][] counts = matrix.counts();
        int benign = matrix.benign();
        return switch (this) {
            case BALANCED_ACCURACY -> mean(matrix.present(), matrix::recall);
            case MACRO_F1 -> mean(matrix.presentOrPredicted(), matrix::f1);
            case MACRO_PRECISION -> mean(matrix.presentOrPredicted(), matrix::precision);
            case G_MEAN ->
                matrix.present().anyMatch(label -> counts[label][label] == 0)
                        ? 0
                        : StrictMath.exp(mean(matrix.present(), label -> StrictMath.log(matrix.recall(label))));
            case ACCURACY ->
                matrix.labels().mapToLong(label -> counts[label][label]).sum() / (double) matrix.total();
            case FALSE_ALARM_RATE ->
                benign < 0
                        ? Double.NaN
                        : (matrix.support(benign) - counts[benign][benign]) / (double) matrix.support(benign);
            case MISS_RATE ->
                benign < 0
                        ? Double.NaN
                        : (matrix.predicted(benign) - counts[benign][benign])
                                / (double) (matrix.total() - matrix.support(benign));
        };
    }

    @Override
    public String toString() {
        return Names.of(this);
    }

    private static double mean(IntStream labels, IntToDoubleFunction score) {
        return labels.mapToDouble(score).average().orElse(Double.NaN);
    }
}

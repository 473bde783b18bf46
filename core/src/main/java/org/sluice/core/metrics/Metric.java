package org.sluice.core.metrics;

import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;

/** A score of a model's answers. NaN where the rows or the probabilities that it needs are absent. */
public final class Metric {
    /** The mean recall of the classes that have rows. */
    public static final Metric BALANCED_ACCURACY =
            ofRows("balanced_accuracy", matrix -> mean(matrix.present(), matrix::recall));
    /** The mean F1 of the classes that have rows or are predicted. */
    public static final Metric MACRO_F1 = ofRows("macro_f1", matrix -> mean(matrix.averaged(), matrix::f1));
    /** The mean precision of the classes that have rows or are predicted. */
    public static final Metric MACRO_PRECISION =
            ofRows("macro_precision", matrix -> mean(matrix.averaged(), matrix::precision));
    /** The geometric mean of the recalls. */
    public static final Metric G_MEAN = ofRows(
            "g_mean", matrix -> StrictMath.exp(mean(matrix.present(), label -> StrictMath.log(matrix.recall(label)))));

    /** The share of rows that get their true class. */
    public static final Metric ACCURACY = ofRows("accuracy", matrix -> matrix.hits() / (double) matrix.total());
    /** The share of benign flows flagged as any attack. */
    public static final Metric FALSE_ALARM_RATE =
            new Metric("false_alarm_rate", Basis.FLOWS, false, ConfusionMatrix::falseAlarmRate);
    /** The share of attack flows passed as benign. */
    public static final Metric MISS_RATE = new Metric("miss_rate", Basis.FLOWS, false, ConfusionMatrix::missRate);
    /** Matthews' correlation, over all classes. */
    public static final Metric MCC = ofRows("mcc", ConfusionMatrix::correlation);
    /** The chance that an attack row has a higher attack score than a benign one. */
    public static final Metric ROC_AUC = ofScores("roc_auc", true);
    /** The mean, over the classes that have rows, of the average precision of each one's probability. */
    public static final Metric AVERAGE_PRECISION = ofScores("average_precision", true);
    /** The mean, over the attacks, of the share above the attack score that flags 1% of the benign rows. */
    public static final Metric DETECTION_AT_1PCT = ofScores("detection_at_1pct", true);

    /** {@link #DETECTION_AT_1PCT} for 0.1% of the benign rows. */
    public static final Metric DETECTION_AT_01PCT = ofScores("detection_at_01pct", true);
    /** The mean gap between confidence and the share that is right, in bins of confidence. */
    public static final Metric CALIBRATION_ERROR = ofScores("calibration_error", false);
    /** {@link #DETECTION_AT_1PCT} of the attacks that the model was not trained on. */
    public static final Metric UNSEEN_AT_1PCT = ofScores("unseen_at_1pct", true);

    /** {@link #UNSEEN_AT_1PCT} for 0.1% of the benign rows. */
    public static final Metric UNSEEN_AT_01PCT = ofScores("unseen_at_01pct", true);

    private static final String PRECISION_AT_BASE_RATE = "precision_at_base_rate";
    private static final List<Metric> ALL = List.of(
            BALANCED_ACCURACY,
            MACRO_F1,
            MACRO_PRECISION,
            G_MEAN,
            ACCURACY,
            FALSE_ALARM_RATE,
            MISS_RATE,
            ROC_AUC,
            AVERAGE_PRECISION,
            MCC,
            DETECTION_AT_1PCT,
            DETECTION_AT_01PCT,
            CALIBRATION_ERROR,
            UNSEEN_AT_1PCT,
            UNSEEN_AT_01PCT);

    /** What a metric is worked out from. */
    public enum Basis {
        /** The predicted classes, with each distinct row counted once. */
        ROWS,
        /** The same, with each row counted by its copies, as an operator would see them. */
        FLOWS,
        /** Probabilities or attack scores, which a {@link Scorecard} has and a confusion matrix lacks. */
        SCORES
    }

    private final String name;
    private final Basis basis;
    private final boolean higherIsBetter;
    private final ToDoubleFunction<ConfusionMatrix> formula;

    private Metric(String name, Basis basis, boolean higherIsBetter, ToDoubleFunction<ConfusionMatrix> formula) {
        this.name = name;
        this.basis = basis;
        this.higherIsBetter = higherIsBetter;
        this.formula = formula;
    }

    /**
     * {@return the metric for the share of alerts that would be attacks}
     * @param baseRate the share of all flows that are attacks
     */
    public static Metric precisionAt(double baseRate) {
        return new Metric(PRECISION_AT_BASE_RATE, Basis.FLOWS, true, matrix -> {
            double found = baseRate * (1 - matrix.missRate());
            double alerts = found + (1 - baseRate) * matrix.falseAlarmRate();
            return alerts == 0 ? 0 : found / alerts;
        });
    }

    /** {@return the metrics that need no base rate} */
    public static Metric[] values() {
        return ALL.toArray(Metric[]::new);
    }

    /**
     * {@return every metric}
     * @param baseRate adds {@link #precisionAt} for this share of attacks; null leaves it out
     */
    public static List<Metric> all(@Nullable Double baseRate) {
        return Stream.concat(ALL.stream(), Stream.ofNullable(baseRate).map(Metric::precisionAt))
                .toList();
    }

    /**
     * {@return the metric of a name} An unknown one is refused.
     * @param name as in {@code results.csv}, in any letter case
     */
    public static Metric named(String name) {
        return named(name, null);
    }

    /**
     * {@return the metric of a name, which may need a base rate}
     * @param name as in {@code results.csv}, in any letter case
     * @param baseRate the share of all flows that are attacks, or null
     */
    public static Metric named(String name, @Nullable Double baseRate) {
        String wanted = name.strip().toLowerCase(Locale.ROOT).replace('-', '_');
        return all(baseRate).stream()
                .filter(metric -> metric.name.equals(wanted))
                .findFirst()
                .orElseThrow(() -> wanted.equals(PRECISION_AT_BASE_RATE)
                        ? new InputException(
                                wanted + " needs the share of flows that are attacks. Give it with --base-rate.")
                        : InputException.unknown(
                                "metric",
                                name,
                                all(1.0).stream().map(Metric::toString).toList()));
    }

    /** {@return its name in a sentence} */
    public String words() {
        return name.replace("_at_1pct", " at 1% false alarms")
                .replace("_at_01pct", " at 0.1% false alarms")
                .replace("unseen", "detection of unseen attacks")
                .replace("roc_auc", "ROC-AUC")
                .replace("mcc", "MCC")
                .replace("f1", "F1")
                .replace("g_mean", "G-mean")
                .replace('_', ' ');
    }

    /** {@return what it is worked out from} */
    public Basis basis() {
        return basis;
    }

    /** {@return false for error rates, and true for the others} */
    public boolean higherIsBetter() {
        return higherIsBetter;
    }

    /**
     * {@return this metric's score; NaN for one that needs probabilities}
     * @param matrix such as {@code Detector.evaluate} gives
     */
    public double of(ConfusionMatrix matrix) {
        return formula.applyAsDouble(matrix);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metric that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }

    private static Metric ofRows(String name, ToDoubleFunction<ConfusionMatrix> formula) {
        return new Metric(name, Basis.ROWS, true, formula);
    }

    private static Metric ofScores(String name, boolean higherIsBetter) {
        return new Metric(name, Basis.SCORES, higherIsBetter, matrix -> Double.NaN);
    }

    private static double mean(IntStream labels, IntToDoubleFunction score) {
        return labels.mapToDouble(score).average().orElse(Double.NaN);
    }
}

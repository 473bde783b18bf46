package org.sluice.experiments.store;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.sluice.core.learn.StageSummary;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.protocol.Case;

/**
 * One model on one case of one dataset.
 *
 * @param dataset the dataset's name
 * @param model the model's name in the study
 * @param repeat from 1
 * @param caseName format 1 had one case a repeat, and gives none
 * @param settings every parameter's value, as text
 * @param tuned the values that a search chose
 * @param device where the fit really ran
 * @param fitSeconds those of the learner's fit
 * @param finishSeconds those of the calibration and the decision rule, after the learner's fit
 * @param trainRows each class's training rows after the split
 * @param fittedRows each class's rows after capping and resampling; their names are the model's classes
 * @param test its scores on the test rows
 * @param stages a cascade's filters, whose labels index {@link #modelClasses()}
 * @param notes a sentence for anything that was left out, capped or assumed
 */
@JsonIgnoreProperties("findings")
public record FitRecord(
        String dataset,
        String model,
        int repeat,
        String caseName,
        Map<String, String> settings,
        Map<String, String> tuned,
        String device,
        double fitSeconds,
        @Nullable Double finishSeconds,
        Map<String, Integer> trainRows,
        Map<String, Integer> fittedRows,
        TestScores test,
        List<StageSummary> stages,

        List<String> notes) {

    /** Gives a record without a case the main one. */
    public FitRecord {
        caseName = Objects.requireNonNullElse(caseName, Case.MAIN);
    }

    /** {@return its dataset, repeat and case} */
    public CaseKey key() {
        return new CaseKey(dataset, repeat, caseName);
    }

    /** {@return the classes that the model knows, in the order of its labels} */
    public List<String> modelClasses() {
        return fittedRows.keySet().stream().sorted().toList();
    }

    /** {@return the number of training rows; 0 for a saved model that has no record of them} */
    public long totalTrainRows() {
        return trainRows.values().stream().mapToLong(rows -> rows).sum();
    }

    /** {@return whether the test rows hold a class that the model never saw} */
    public boolean metUnseenClasses() {
        return seenClassesOnly().total() < test.rows().total();
    }

    /** {@return the test rows of the classes that the model was trained on} */
    public ConfusionMatrix seenClassesOnly() {
        return test.rows().restrictedTo(fittedRows::containsKey);
    }

    /**
     * {@return of the rows of attacks that the model never saw, the share that it flagged as any attack} NaN without
     * such rows.
     */
    public double unseenAttacksFlagged() {
        return 1 - Metric.MISS_RATE.of(test.rows().restrictedTo(name -> !fittedRows.containsKey(name)));
    }

    /**
     * {@return a score's mean over the fits for which it is defined; NaN if there are none}
     * @param fits the fits to average
     * @param score gives a fit's score, or NaN
     */
    public static double mean(List<FitRecord> fits, ToDoubleFunction<FitRecord> score) {
        return fits.stream()
                .mapToDouble(score)
                .filter(value -> !Double.isNaN(value))
                .average()
                .orElse(Double.NaN);
    }
}

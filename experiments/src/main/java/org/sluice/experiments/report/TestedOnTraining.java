package org.sluice.experiments.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.table.SummaryTable;

/**
 * What must be said before any score, where the test rows are mostly training rows.
 *
 * @param headline the fact, without a full stop
 * @param account what follows from it, with the scores on the other rows
 */
public record TestedOnTraining(String headline, String account) {
    /** Of the model that has seen most of its test rows, if those are more than half, or if a saved model has seen any of the files. */
    public static Optional<TestedOnTraining> in(Comparison comparison) {
        String worst =
                Collections.max(comparison.models(), Comparator.comparingDouble(model -> share(comparison, model)));
        double share = share(comparison, worst);
        boolean saved = comparison.results().study().isEvaluation();
        if (share <= (saved ? 0 : 0.5)) {
            return Optional.empty();
        }
        long rows = Math.round(
                comparison.mean(worst, fit -> (double) fit.test().rows().total()));
        String count = share == 1
                ? String.format(Locale.ROOT, "All %,d test rows", rows)
                : String.format(
                        Locale.ROOT, "%,d of %,d test rows (%.1f%%)", Math.round(share * rows), rows, 100 * share);
        return Optional.of(new TestedOnTraining(
                count + (saved ? " are from files that " + worst + " was trained on" : " also occur in training"),
                account(comparison)));
    }

    /** Both parts, as sentences. */
    public String text() {
        return headline + ". " + account;
    }

    private static String account(Comparison comparison) {
        ToDoubleFunction<String> without = model -> comparison.mean(
                model,
                fit -> fit.test().withoutOverlap().total() == 0
                        ? Double.NaN
                        : Metric.BALANCED_ACCURACY.of(fit.test().withoutOverlap()));
        String scores = comparison.models().stream()
                .filter(model -> !Double.isNaN(without.applyAsDouble(model)))
                .sorted(Comparator.comparingDouble(without).reversed())
                .map(model -> model + " scores " + SummaryTable.number(without.applyAsDouble(model), 3))
                .collect(Collectors.joining(", "));
        List<String> unscored = comparison.models().stream()
                .filter(model -> Double.isNaN(without.applyAsDouble(model)))
                .toList();
        return scores.isEmpty()
                ? "No row is left to score without them, and the scores below do not tell how new flows will go. Test on other files."
                : "Without them, " + scores + " in balanced accuracy"
                        + (unscored.isEmpty() ? "" : ", and no row is left for " + String.join(", ", unscored))
                        + ". The scores below include them, and do not tell how new flows will go.";
    }

    private static double share(Comparison comparison, String model) {
        return comparison.mean(
                model,
                fit -> 1
                        - fit.test().withoutOverlap().total()
                                / (double) fit.test().rows().total());
    }
}

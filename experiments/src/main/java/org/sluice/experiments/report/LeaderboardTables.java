package org.sluice.experiments.report;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.sluice.core.Decimals;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.analysis.Difference;
import org.sluice.experiments.analysis.Interval;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.table.SummaryTable;

/** The models' scores in the order of the study's ranking, and the tests of that order. */
record LeaderboardTables(Comparison comparison) {
    private static final List<Metric> MAIN = List.of(
            Metric.BALANCED_ACCURACY,
            Metric.MACRO_F1,
            Metric.MACRO_PRECISION,
            Metric.G_MEAN,
            Metric.ACCURACY,
            Metric.FALSE_ALARM_RATE,
            Metric.MISS_RATE);

    /** The decimal places that tell good models apart. */
    static int places(Metric metric) {
        return metric.equals(Metric.FALSE_ALARM_RATE)
                ? 5
                : metric.equals(Metric.ACCURACY) || metric.equals(Metric.MISS_RATE) ? 4 : 3;
    }

    static String direction(Metric metric) {
        return metric.words() + (metric.higherIsBetter() ? "" : ", where lower is better");
    }

    SummaryTable leaderboard() {
        Metric ranking = comparison.metric();
        double[] ranks = comparison.ranks(ranking);
        SummaryTable.Builder<String> table = ScoreTables.byModel(comparison)
                .text(
                        "device",
                        model -> comparison.fits(model).stream()
                                .map(FitRecord::device)
                                .distinct()
                                .collect(Collectors.joining(", ")))
                .number("rank", 0, model -> ranks[comparison.models().indexOf(model)]);
        add(table, ranking, comparison::interval)
                .bounds(
                        model -> scale(ranking) * comparison.interval(model).low(),
                        model -> scale(ranking) * comparison.interval(model).high());
        MAIN.stream().filter(metric -> !metric.equals(ranking)).forEach(metric -> addOverRepeats(table, metric));
        return table.number("fit seconds", 2, model -> comparison.mean(model, FitRecord::fitSeconds))
                .number(
                        "predict seconds",
                        2,
                        model -> comparison.mean(model, fit -> fit.test().predictSeconds()))
                .spreadIs(
                        "± reaches the farther end of the 95% interval, which for the other scores comes from the repeats alone.")
                .build(
                        "leaderboard",
                        "Scores on the test rows",
                        "Ranked by " + direction(ranking) + ". Balanced accuracy is the mean recall."
                                + " False alarms and misses count flows; the other scores count rows."
                                + ScoreTables.ranksNothing(comparison));
    }

    /** Those that the leaderboard has no room for, if any model has them. */
    SummaryTable moreScores() {
        SummaryTable.Builder<String> table = ScoreTables.byModel(comparison);
        comparison.results().study().metrics().stream()
                .filter(metric -> !MAIN.contains(metric))
                .filter(metric ->
                        comparison.models().stream().anyMatch(model -> !Double.isNaN(comparison.mean(model, metric))))
                .forEach(metric -> addOverRepeats(table, metric));
        Double baseRate = comparison.results().study().baseRate();
        return table.build(
                "more-scores",
                "More scores",
                "ROC-AUC is of benign against attack, and detection is a mean over the attacks. A dash means that there are no probabilities to score."
                        + (baseRate == null ? "" : " The base rate is " + Decimals.plain(baseRate) + "."));
    }

    SummaryTable leads(List<Comparison.Pair> leads) {
        SummaryTable.Builder<Comparison.Pair> table = SummaryTable.of(leads)
                .text("model", Comparison.Pair::worse)
                .text("significant", lead -> lead.isSignificant() ? "yes" : "no");
        return addTest(table, Comparison.Pair::difference)
                .number("Holm's p", 4, Comparison.Pair::adjustedP)
                .build("paired-tests", "How far each model is behind " + comparison.leader(), howTested() + ".");
    }

    /** Empty for two models, whose only pair {@link #leads} has. */
    SummaryTable allPairs() {
        SummaryTable.Builder<Comparison.Pair> table = SummaryTable.of(
                        comparison.models().size() > 2 ? comparison.allPairs() : List.<Comparison.Pair>of())
                .text("better", Comparison.Pair::better)
                .text("worse", Comparison.Pair::worse)
                .text("significant", pair -> pair.isSignificant() ? "yes" : "no");
        return addTest(table, Comparison.Pair::difference)
                .number("Holm's p", 4, Comparison.Pair::adjustedP)
                .build(
                        "all-pairs",
                        "Every pair of models",
                        howTested() + ". Here it allows for all these pairs, and so is stricter.");
    }

    private String howTested() {
        return "In " + comparison.metric().words() + ", by " + comparison.method()
                + ". Significant means that Holm's p is below 0.05";
    }

    private <T> SummaryTable.Builder<T> addTest(SummaryTable.Builder<T> table, Function<T, Difference> difference) {
        Function<T, Interval> size = difference.andThen(Difference::size);
        return table.number(
                        "behind by",
                        places(comparison.metric()),
                        row -> size.apply(row).mean())
                .plusMinus(row -> reach(size.apply(row)))
                .bounds(row -> size.apply(row).low(), row -> size.apply(row).high())
                .number("p", 4, row -> difference.apply(row).p());
    }

    private void addOverRepeats(SummaryTable.Builder<String> table, Metric metric) {
        add(table, metric, model -> comparison.overRepeats(model, metric));
    }

    private SummaryTable.Builder<String> add(
            SummaryTable.Builder<String> table, Metric metric, Function<String, Interval> interval) {
        boolean alarms = metric.equals(Metric.FALSE_ALARM_RATE);
        return table.number(
                        alarms ? "false alarms per 10,000" : metric.words(),
                        alarms ? 1 : places(metric),
                        model -> scale(metric) * comparison.mean(model, metric))
                .best(metric.higherIsBetter())
                .plusMinus(model -> scale(metric) * reach(interval.apply(model)));
    }

    private static double scale(Metric metric) {
        return metric.equals(Metric.FALSE_ALARM_RATE) ? 10_000 : 1;
    }

    /** An interval can be lopsided, and a ± must not claim more than it does. */
    private static double reach(Interval interval) {
        return Math.max(interval.mean() - interval.low(), interval.high() - interval.mean());
    }
}

package org.sluice.experiments.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.analysis.Interval;
import org.sluice.experiments.analysis.UnseenScore;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.experiments.store.CaseRecord;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.table.SummaryTable;

/** The first screen's words: who won, whether that is chance, what is still missed and how the rows were split. */
record Verdict(String scope, String headline, List<Fact> facts) {
    private static final double MISSED_BELOW = 0.5;
    private static final int MOST_NAMED = 6;

    record Fact(String topic, String text) {}

    static Verdict of(Comparison comparison, List<Comparison.Pair> leads) {
        List<Fact> facts = new ArrayList<>();
        Optional<TestedOnTraining> seen = TestedOnTraining.in(comparison);
        seen.ifPresent(rows -> facts.add(new Fact("Without the training rows", rows.account())));
        facts.add(new Fact(seen.isPresent() ? "Score with the training rows" : "Score", score(comparison)));
        comparison.giveaway().ifPresent(text -> facts.add(new Fact("One feature is enough", text)));
        if (!leads.isEmpty()) {
            facts.add(new Fact("Is the lead real?", significance(comparison, leads)));
        }
        facts.add(new Fact(
                "Attacks still missed",
                new UnseenTables(comparison).apply() ? missedUnseen(comparison) : missed(comparison)));
        facts.add(
                comparison.results().study().isEvaluation()
                        ? new Fact(
                                "The test rows",
                                comparison
                                        .results()
                                        .cases(comparison.data().name())
                                        .getFirst()
                                        .description())
                        : new Fact("How the rows were split", split(comparison)));
        inTimeOrder(comparison).ifPresent(text -> facts.add(new Fact("In time order within each class", text)));
        String scope =
                comparison.data().name() + " · " + counted(comparison.models().size(), "model", "models") + " · "
                        + counted(comparison.classes().size(), "class", "classes") + " · "
                        + counted(comparison.results().study().repeats(), "repeat", "repeats");
        return new Verdict(
                scope, seen.map(TestedOnTraining::headline).orElseGet(() -> headline(comparison, leads)), facts);
    }

    private static String headline(Comparison comparison, List<Comparison.Pair> leads) {
        String leader = comparison.leader();
        double[] ranks = comparison.ranks(comparison.metric());
        String metric = comparison.metric().words();
        if (leads.isEmpty()) {
            double score = comparison.mean(leader, comparison.metric());
            return Double.isNaN(score)
                    ? "No model has a score for " + metric
                    : leader + " reaches " + SummaryTable.number(score, 3) + " in " + metric;
        }
        if (Double.isNaN(ranks[0])) {
            return "No model wins: every one scores 0 in " + metric;
        }
        Comparison.Pair nearest = leads.getFirst();
        if (ranks[1] == 1) {
            return listed(comparison.models().subList(0, (int)
                            Arrays.stream(ranks).filter(rank -> rank == 1).count())) + " tie for first place";
        }
        double size = nearest.difference().size().mean();
        String margin = size < 0.0005 ? "less than 0.001" : SummaryTable.number(size, 3);
        return nearest.isSignificant()
                ? leader + " wins, " + margin + " ahead of " + nearest.worse() + " in " + metric
                : leader + " leads " + nearest.worse() + " by " + margin + " in " + metric + ", which could be chance";
    }

    private static String score(Comparison comparison) {
        String leader = comparison.leader();
        Interval score = comparison.interval(leader);
        Metric second =
                comparison.metric().equals(Metric.BALANCED_ACCURACY) ? Metric.MACRO_F1 : Metric.BALANCED_ACCURACY;
        double falseAlarms = 10_000 * comparison.mean(leader, Metric.FALSE_ALARM_RATE);
        return leader + " scores " + SummaryTable.number(score.mean(), 3) + " in "
                + comparison.metric().words()
                + (Double.isNaN(score.low())
                        ? ""
                        : " (95% interval " + SummaryTable.number(score.low(), 3) + " to "
                                + SummaryTable.number(score.high(), 3) + ")")
                + " and " + SummaryTable.number(comparison.mean(leader, second), 3) + " in " + second.words()
                + (Double.isNaN(falseAlarms)
                        ? "."
                        : ", with " + SummaryTable.number(falseAlarms, 1) + " false alarms per 10,000 benign flows.");
    }

    private static String significance(Comparison comparison, List<Comparison.Pair> leads) {
        Comparison.Pair nearest = leads.getFirst();
        List<String> close = leads.stream()
                .filter(lead -> !lead.isSignificant())
                .map(Comparison.Pair::worse)
                .toList();
        return "The difference from " + nearest.worse() + " is " + (nearest.isSignificant() ? "" : "not ")
                + "significant (Holm's p "
                + (nearest.adjustedP() < 0.001 ? "< 0.001" : "= " + SummaryTable.number(nearest.adjustedP(), 3))
                + ", by "
                + comparison.method() + "). "
                + (leads.size() == 1
                        ? ""
                        : close.isEmpty()
                                ? "It beats every other model significantly."
                                : "It cannot be told apart from " + listed(close) + ".");
    }

    private static String missed(Comparison comparison) {
        String leader = comparison.leader();
        ToDoubleFunction<Comparison.TestedClass> recall =
                tested -> comparison.classMean(leader, tested.name(), ConfusionMatrix::recall);
        Function<Comparison.TestedClass, String> described =
                tested -> tested.name() + " (" + SummaryTable.number(100 * recall.applyAsDouble(tested), 0) + "% of "
                        + counted(tested.support(), "row", "rows") + " recognised)";
        List<Comparison.TestedClass> attacks = comparison.classes().stream()
                .filter(tested -> !tested.benign())
                .sorted(Comparator.comparingDouble(recall))
                .toList();
        List<String> missed = attacks.stream()
                .filter(tested -> recall.applyAsDouble(tested) < MISSED_BELOW)
                .map(described)
                .toList();
        if (attacks.isEmpty()) {
            return "The test rows hold no attack.";
        }
        return missed.isEmpty()
                ? leader + " recognises at least half of the rows of every attack. Its weakest is "
                        + described.apply(attacks.getFirst()) + "."
                : leader + " recognises under half of the rows of " + listed(missed) + ".";
    }

    private static String missedUnseen(Comparison comparison) {
        List<String> missed = comparison.fits(comparison.leader()).stream()
                .flatMap(UnseenScore::of)
                .collect(Collectors.groupingBy(
                        UnseenScore::attack,
                        TreeMap::new,
                        Collectors.averagingDouble(score -> score.detection().atOnePercent())))
                .entrySet()
                .stream()
                .filter(attack -> attack.getValue() < MISSED_BELOW)
                .map(attack -> attack.getKey() + " (" + SummaryTable.number(100 * attack.getValue(), 0) + "% flagged)")
                .toList();
        return "At 1% false alarms, " + comparison.leader()
                + (missed.isEmpty()
                        ? " flags at least half of every attack that it was not shown."
                        : " flags under half of these when it was not shown them: " + listed(missed) + ".");
    }

    private static String split(Comparison comparison) {
        StudySettings study = comparison.results().study();
        FitRecord first = comparison.first(comparison.leader());
        List<CaseRecord> cases = comparison.results().cases(comparison.data().name());
        boolean kept = study.keepsDuplicates(comparison.data().name());
        return cases.getFirst().description()
                + (cases.size() > study.repeats() ? " (the first of " + cases.size() + " cases)" : "")
                + ": " + counted(first.totalTrainRows(), "training row", "training rows")
                + (study.trainShare() < 1 ? " (a sample)" : "") + " and "
                + counted(first.test().rows().total(), "test row", "test rows") + ". "
                + (first.test().novel() != null
                        ? counted(
                                        first.test().rows().total()
                                                - first.test().novel().total(),
                                        "test row also occurs",
                                        "test rows also occur")
                                + " in training."
                        : kept
                                ? "Duplicates were kept, so test rows may repeat training rows, which inflates scores."
                                : counted(comparison.data().data().duplicates(), "duplicate was", "duplicates were")
                                        + " merged first.");
    }

    private static Optional<String> inTimeOrder(Comparison comparison) {
        ToDoubleFunction<String> score = comparison::inTimeOrder;
        List<String> scored = comparison.models().stream()
                .filter(model -> !Double.isNaN(score.applyAsDouble(model)))
                .toList();
        String best = scored.stream().max(Comparator.comparingDouble(score)).orElse("");
        return scored.stream()
                .findFirst()
                .map(model -> "Trained on each class's earlier rows and tested on its later ones"
                        + (comparison.results().study().isSearched() ? ", without the search, " : ", ") + model
                        + " scores " + SummaryTable.number(score.applyAsDouble(model), 3) + " in balanced accuracy"
                        + (best.equals(model)
                                ? "."
                                : ", and " + best + " does best with "
                                        + SummaryTable.number(score.applyAsDouble(best), 3) + "."));
    }

    private static String listed(List<String> names) {
        int last = Math.min(names.size() - 1, MOST_NAMED);
        return last == 0
                ? names.getFirst()
                : String.join(", ", names.subList(0, last)) + " and "
                        + (last == names.size() - 1 ? names.get(last) : (names.size() - last) + " more");
    }

    private static String counted(long count, String one, String several) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : several);
    }
}

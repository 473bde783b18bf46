package org.sluice.experiments.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.sluice.core.metrics.Metric;
import org.sluice.core.param.Document;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.protocol.Case;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.table.SummaryTable;
import org.sluice.search.SearchResult;
import org.sluice.search.Trial;
import org.sluice.search.TrialScore;

/** The searches, in a size that does not grow with their candidates. */
final class SearchSection {
    private static final int MOST_VALUES = 60;
    private static final int BEST_SHOWN = 5;

    private final Comparison comparison;
    private final Map<String, SearchResult> searches = new LinkedHashMap<>();

    private final Map<String, Set<String>> modelsByNote = new LinkedHashMap<>();

    private SearchSection(Comparison comparison) {
        this.comparison = comparison;
        for (String model : comparison.models()) {
            for (FitRecord fit : comparison.fits(model)) {
                comparison.results().search(fit).ifPresent(search -> {
                    search.notes()
                            .forEach(note -> modelsByNote
                                    .computeIfAbsent(note, any -> new LinkedHashSet<>())
                                    .add(model));
                    if (search.best() >= 0
                            && fit.key().equals(comparison.first(model).key())) {
                        searches.put(model, search);
                    }
                });
            }
        }
    }

    static List<Section.Block> of(Comparison comparison) {
        SearchSection section = new SearchSection(comparison);
        List<Section.Block> blocks = new ArrayList<>(section.searches.isEmpty() ? List.of() : section.blocks());
        blocks.add(Section.Block.of(section.notes()));
        blocks.add(Section.Block.folded(section.everyWinner()));
        return blocks;
    }

    private SummaryTable notes() {
        return SummaryTable.of(List.copyOf(modelsByNote.entrySet()))
                .text("note", Map.Entry::getKey)
                .text("models", note -> String.join(", ", note.getValue()))
                .build("search-notes", "What the searches noted", "Over all repeats.");
    }

    private SummaryTable everyWinner() {
        List<FitRecord> fits = comparison.models().stream()
                .map(comparison::fits)
                .filter(own -> own.size() > 1
                        && own.stream().anyMatch(fit -> !fit.tuned().isEmpty()))
                .flatMap(List::stream)
                .toList();
        Metric objective = comparison.results().study().objective();
        return SummaryTable.of(fits)
                .text("model", FitRecord::model)
                .text("repeat", fit -> fit.repeat() + (fit.caseName().equals(Case.MAIN) ? "" : ", " + fit.caseName()))
                .text("chosen", fit -> new Trial(fit.tuned()).shown())
                .score("test score", fit -> fit.test().of(objective))
                .build(
                        "search-winners",
                        "What each repeat's search chose",
                        "Winners that differ from repeat to repeat mean that the choice is not settled.");
    }

    private List<Section.Block> blocks() {
        List<Map.Entry<String, SearchResult>> searched = List.copyOf(searches.entrySet());
        Metric objective = comparison.results().study().objective();
        Comparator<Double> order = objective.higherIsBetter() ? Comparator.naturalOrder() : Comparator.reverseOrder();
        String score = "validation " + objective.words();
        SummaryTable winners = SummaryTable.of(searched)
                .text("model", Map.Entry::getKey)
                .text("chosen", entry -> entry.getValue().winner().shown())
                .number("candidates", 0, entry -> entry.getValue().trials().size())
                .score(
                        "validation score",
                        entry -> entry.getValue()
                                .trials()
                                .get(entry.getValue().best())
                                .score())
                .score(
                        "test score",
                        entry -> comparison.first(entry.getKey()).test().of(objective))
                .build(
                        "search",
                        "What the search chose",
                        "On the first repeat. Each repeat searches again, on its own training rows; search/ has every candidate.");
        return List.of(
                Section.Block.of(winners),
                Section.Block.of(bestCandidates(order)),
                Section.Block.of(Figure.of(
                        "best-so-far",
                        "The best candidate so far",
                        "In the order in which candidates were proposed.",
                        Chart.plot(
                                Chart.Style.STEPS,
                                new Chart.Axis(
                                        "candidates",
                                        searches.values().stream()
                                                .anyMatch(search ->
                                                        search.trials().size() > MOST_VALUES),
                                        false),
                                Chart.Axis.linear(score),
                                searched.stream()
                                        .map(entry -> progress(entry.getKey(), entry.getValue(), order))
                                        .toList()))),
                Section.Block.of(Figure.byModel(
                        "search",
                        "What each parameter is worth",
                        "The best score among the candidates with each value.",
                        comparison.models(),
                        model -> Optional.ofNullable(searches.get(model))
                                .map(search -> Chart.panels(
                                        score,
                                        IntStream.range(0, search.parameters().size())
                                                .filter(parameter -> !Document.isInline(search.trials()
                                                        .getFirst()
                                                        .values()
                                                        .get(parameter)))
                                                .mapToObj(parameter -> panel(model, search, parameter, order))
                                                .toList())))));
    }

    private SummaryTable bestCandidates(Comparator<Double> order) {
        record Candidate(String model, String values, double score) {}
        List<Candidate> best = new ArrayList<>();
        searches.forEach((model, search) -> search.trials().stream()
                .filter(trial -> isComparable(trial, search))
                .sorted(Comparator.comparing(TrialScore::score, order.reversed()))
                .limit(BEST_SHOWN)
                .forEach(trial -> best.add(new Candidate(
                        model, Trial.of(search.parameters(), trial.values()).shown(), trial.score()))));
        return SummaryTable.of(best)
                .text("model", Candidate::model)
                .text("candidate", Candidate::values)
                .score("validation score", Candidate::score)
                .build(
                        "best-candidates",
                        "The best candidates",
                        "Up to " + BEST_SHOWN + " of each model, on the first repeat.");
    }

    private Chart.Line progress(String model, SearchResult search, Comparator<Double> order) {
        TreeMap<Integer, Double> records = new TreeMap<>();
        for (int i = 0; i < search.trials().size(); i++) {
            TrialScore trial = search.trials().get(i);
            if (isComparable(trial, search)
                    && (records.isEmpty()
                            || order.compare(trial.score(), records.lastEntry().getValue()) > 0)) {
                records.put(i + 1, trial.score());
            }
        }
        records.put(search.trials().size(), search.trials().get(search.best()).score());
        return new Chart.Line(
                model,
                comparison.models().indexOf(model),
                records.keySet().stream().mapToDouble(count -> count).toArray(),
                records.values().stream().mapToDouble(best -> best).toArray());
    }

    /** Numbers come before words. Of very many values, neighbours share a point. */
    private Chart.Panel panel(String model, SearchResult search, int parameter, Comparator<Double> order) {
        boolean zeroLifts = LiftedLimits.of(comparison.results().study(), model)
                .contains(search.parameters().get(parameter));
        UnaryOperator<String> named = value -> zeroLifts && NumberUtils.toDouble(value, 1) == 0 ? "no limit" : value;
        Map<String, Double> best = new HashMap<>();
        search.trials().stream()
                .filter(trial -> isComparable(trial, search))
                .forEach(trial -> best.merge(
                        named.apply(trial.values().get(parameter)), trial.score(), BinaryOperator.maxBy(order)));
        List<Map.Entry<String, Double>> sorted = best.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(
                        Comparator.<String>comparingDouble(value -> NumberUtils.toDouble(value, Double.MAX_VALUE))
                                .thenComparingInt(String::length)
                                .thenComparing(Comparator.naturalOrder())))
                .toList();
        int points = Math.min(sorted.size(), MOST_VALUES);
        List<Map.Entry<String, Double>> shown = IntStream.range(0, points)
                .mapToObj(point -> Collections.max(
                        sorted.subList(point * sorted.size() / points, (point + 1) * sorted.size() / points),
                        Map.Entry.comparingByValue(order)))
                .toList();
        return new Chart.Panel(
                search.parameters().get(parameter),
                shown.stream().map(Map.Entry::getKey).toList(),
                shown.stream().mapToDouble(Map.Entry::getValue).toArray());
    }

    /** Leaves out failures, and the candidates that halving scored on fewer rows. */
    private static boolean isComparable(TrialScore trial, SearchResult search) {
        return !Double.isNaN(trial.score())
                && trial.rowShare() == search.trials().get(search.best()).rowShare();
    }
}

package org.sluice.experiments.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.sluice.core.learn.StageSummary;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.analysis.Friedman;
import org.sluice.experiments.analysis.Interval;
import org.sluice.experiments.measure.Analysis;
import org.sluice.experiments.report.ScoreTables;
import org.sluice.experiments.report.TestedOnTraining;
import org.sluice.experiments.report.UnseenTables;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.store.DataRecord;
import org.sluice.experiments.store.Failure;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.table.SummaryTable;
import org.sluice.search.Trial;

/**
 * What {@code run} prints about one dataset: the cascades it learned, then the models in their ranking.
 *
 * @param results a finished study
 * @param dataset the dataset's name
 * @param out where to print
 */
public record Leaderboard(Results results, String dataset, PrintWriter out) {
    private static final int RAREST_SHOWN = 4;

    /**
     * Prints on standard output what {@code run} would.
     *
     * @param results a finished study
     */
    public static void print(Results results) {
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        print(results, out);
    }

    static void print(Results results, PrintWriter out) {
        print(
                results,
                results.datasets().size() > 1 && !results.study().isEvaluation()
                        ? List.of(ScoreTables.meanRanks(results))
                        : List.of(),
                out);
    }

    /**
     * Prints each dataset's leaderboard, and then {@code tables}. If any work failed, it ends by throwing that.
     *
     * @param results a finished study
     * @param tables more tables to print
     * @param out where to print
     */
    public static void print(Results results, List<SummaryTable> tables, PrintWriter out) {
        results.datasets().forEach(data -> new Leaderboard(results, data.name(), out).print(data));
        ProtocolTables.before(tables, results).forEach(table -> print(table, out));
        Friedman.of(results)
                .ifPresent(test -> out.printf(
                        Locale.ROOT,
                        "Friedman's test over %d datasets gives p = %.3f. Mean ranks must differ by %.2f to be told apart.%n%n",
                        test.datasets(),
                        test.p(),
                        test.criticalDifference()));
        results.warnings().forEach(warning -> out.println(TextTable.printable(warning)));
        results.datasets()
                .forEach(data -> SavedModelsNote.of(results, data)
                        .map(TextTable::printable)
                        .ifPresent(out::println));
        out.println("Results are in " + results.folder().path() + ". Open report.html there."
                + (Files.isDirectory(results.folder().path().resolve("figures"))
                        ? ""
                        : " 'sluice report' on the folder adds its figures as SVG files."));
        if (!results.failures().isEmpty()) {
            throw Failure.thrown(results.failures());
        }
    }

    private static void print(SummaryTable table, PrintWriter out) {
        TextTable text = new TextTable(table.textColumns(), table.header());
        table.rows()
                .forEach(row -> text.add(
                        row.stream().map(cell -> cell.isEmpty() ? "-" : cell).toList()));
        out.printf("%s%n%s%s%n%n", table.title(), text, table.caption());
    }

    private void print(DataRecord data) {
        Comparison comparison = new Comparison(results, data);
        TestedOnTraining.in(comparison).ifPresent(seen -> out.printf("%s: %s%n%n", dataset, seen.text()));
        List<FitRecord> firstRepeat = results.models(dataset).stream()
                .map(model -> results.fits(dataset, model).getFirst())
                .toList();
        boolean trained = !results.study().isEvaluation();
        firstRepeat.stream().filter(fit -> trained && !fit.stages().isEmpty()).forEach(this::printStages);
        firstRepeat.stream()
                .filter(fit -> !fit.tuned().isEmpty())
                .forEach(fit -> out.println("The search chose for " + fit.model() + " (repeat 1): "
                        + TextTable.printable(new Trial(fit.tuned()).shown())));
        FitRecord first = firstRepeat.getFirst();
        int repeats = results.study().repeats();
        int cases = results.cases(dataset).size();
        out.printf(
                Locale.ROOT,
                "%n%s%s: %s%,d test rows%s%n",
                dataset,
                data.synthetic() ? " flows (not real traffic)" : "",
                trained ? TextTable.number((double) first.totalTrainRows(), 0) + " training rows, " : "",
                first.test().rows().total(),
                cases > 1 ? ", mean of " + cases + (cases > repeats ? " cases" : " repeats") : "");
        if (!trained) {
            out.println(results.cases(dataset).getFirst().description());
        }

        Map<String, Function<String, String>> columns = new LinkedHashMap<>();
        Metric metric = comparison.metric();
        int places = metric.higherIsBetter() ? 3 : 4;
        columns.put(metric.words(), mean(fit -> fit.test().of(metric), places));
        columns.put("95% interval", model -> range(comparison.interval(model), 1, places));
        columns.putIfAbsent("balanced accuracy", mean(fit -> fit.test().of(Metric.BALANCED_ACCURACY), 3));
        columns.putIfAbsent("macro F1", mean(fit -> fit.test().of(Metric.MACRO_F1), 3));
        columns.putIfAbsent("accuracy", mean(fit -> fit.test().of(Metric.ACCURACY), 4));
        columns.put("false alarms/10k", mean(fit -> 10_000 * fit.test().of(Metric.FALSE_ALARM_RATE), 1));
        Double baseRate = results.study().baseRate();
        if (baseRate != null) {
            columns.putIfAbsent(
                    Metric.precisionAt(baseRate).words(), mean(fit -> fit.test().of(Metric.precisionAt(baseRate)), 3));
        }
        if (trained) {
            columns.put("fit s", mean(FitRecord::fitSeconds, 2));
        }
        columns.put("predict s", mean(fit -> fit.test().predictSeconds(), 2));
        printTable(columns);
        printLead(comparison);
        comparison.giveaway().ifPresent(text -> out.printf("%s%n%n", text));
        results.study().maxFalseAlarms().ifPresent(limit -> printFalseAlarms(comparison, limit));
        UnseenTables unseen = new UnseenTables(comparison);
        if (unseen.apply()) {
            print(unseen.byModel(), out);
            print(unseen.byAttack(), out);
        } else {
            printRarest(comparison);
            printHonestScores(comparison, firstRepeat);
        }
    }

    private void printLead(Comparison comparison) {
        comparison.leads().stream()
                .findFirst()
                .ifPresent(lead -> out.printf(
                        Locale.ROOT,
                        "The lead of %s over %s %s (Holm's p = %.3f, by %s).%n%n",
                        comparison.leader(),
                        lead.worse(),
                        lead.isSignificant() ? "is significant" : "could be chance",
                        lead.adjustedP(),
                        comparison.method()));
    }

    private void printFalseAlarms(Comparison comparison, double limit) {
        out.println("False alarms on the test rows, against a limit of " + TextTable.number(10_000 * limit, 1)
                + " per 10,000 on average");
        Map<String, Function<String, String>> columns = new LinkedHashMap<>();
        columns.put(
                "reached",
                model -> TextTable.number(10_000 * comparison.falseAlarms(model).mean(), 1));
        columns.put("95% interval", model -> range(comparison.falseAlarms(model), 10_000, 1));
        columns.put("miss rate", mean(fit -> fit.test().of(Metric.MISS_RATE), 4));
        printTable(columns);
    }

    private static String range(Interval interval, double scale, int places) {
        return Double.isNaN(interval.low())
                ? "-"
                : TextTable.number(scale * interval.low(), places) + " to "
                        + TextTable.number(scale * interval.high(), places);
    }

    private void printRarest(Comparison comparison) {
        Map<String, Function<String, String>> columns = new LinkedHashMap<>();
        comparison.classes().stream()
                .limit(RAREST_SHOWN)
                .forEach(tested -> columns.put(
                        tested.name() + " (" + tested.support() + ")",
                        model -> TextTable.number(
                                comparison.recall(model, tested).mean(), 3)));
        if (!columns.isEmpty()) {
            out.println("Recall of the rarest classes (test rows)");
            printTable(columns);
        }
    }

    private void printHonestScores(Comparison comparison, List<FitRecord> first) {
        Map<String, Function<String, String>> columns = new LinkedHashMap<>();
        if (comparison.has(Analysis.TIME_ORDER)) {
            columns.put(
                    "balanced accuracy in time order within each class",
                    model -> TextTable.number(comparison.inTimeOrder(model), 3));
        }
        if (first.stream().anyMatch(fit -> fit.test().novel() != null)) {
            columns.put(
                    "balanced accuracy without overlap",
                    mean(fit -> Metric.BALANCED_ACCURACY.of(fit.test().withoutOverlap()), 3));
        }
        if (first.stream().anyMatch(FitRecord::metUnseenClasses)) {
            columns.put(
                    "balanced accuracy on seen classes",
                    mean(fit -> Metric.BALANCED_ACCURACY.of(fit.seenClassesOnly()), 3));
            columns.put("unseen attacks flagged", mean(FitRecord::unseenAttacksFlagged, 3));
        }
        if (!columns.isEmpty()) {
            printTable(columns);
        }
    }

    private void printStages(FitRecord fit) {
        TextTable table = new TextTable(2, List.of("stage", "class", "rows in", "rows filtered"));
        for (StageSummary stage : fit.stages()) {
            table.add(List.of(
                    Integer.toString(stage.depth() + 1),
                    fit.modelClasses().get(stage.label()),
                    TextTable.number(stage.rowsIn(), 0),
                    TextTable.number(stage.rowsFiltered(), 0)));
        }
        out.println("The stages of " + fit.model() + " on " + dataset + " (repeat 1)");
        out.println(table);
    }

    private void printTable(Map<String, Function<String, String>> columns) {
        TextTable table = new TextTable(
                1, Stream.concat(Stream.of("model"), columns.keySet().stream()).toList());
        for (String model : results.ranking(dataset)) {
            table.add(Stream.concat(Stream.of(model), columns.values().stream().map(column -> column.apply(model)))
                    .toList());
        }
        out.println(table);
    }

    private Function<String, String> mean(ToDoubleFunction<FitRecord> score, int places) {
        return model -> TextTable.number(results.mean(dataset, model, score), places);
    }
}

package org.sluice.experiments.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.core.param.Document;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.table.Csv;
import org.sluice.search.TrialScore;

/** {@code results.csv}, {@code per-class.csv} and {@code search/NAME.csv}. */
final class ResultTables {
    /** Scripts may read the first columns by position, so other metrics come last. */
    private static final int LEADING_METRICS = 7;

    private ResultTables() {}

    static void write(Results results) {
        ResultsFolder folder = results.folder();
        Map<String, Function<FitRecord, Object>> columns = columns(results);
        folder.files()
                .write(
                        folder.file("results.csv"),
                        Csv.text(
                                List.copyOf(columns.keySet()),
                                results.fits().stream()
                                        .map(fit -> columns.values().stream()
                                                .map(column -> column.apply(fit))
                                                .toList())));
        folder.files()
                .write(
                        folder.file("per-class.csv"),
                        Csv.text(
                                List.of(
                                        "dataset",
                                        "model",
                                        "repeat",
                                        "class",
                                        "support",
                                        "precision",
                                        "recall",
                                        "f1",
                                        "case"),
                                results.fits().stream().flatMap(ResultTables::classRows)));
        UnseenTables.write(results);
        results.models().forEach(model -> writeSearch(results, model, folder.searchFile(model)));
    }

    private static Map<String, Function<FitRecord, Object>> columns(Results results) {
        Map<String, Function<FitRecord, Object>> columns = new LinkedHashMap<>();
        columns.put("dataset", FitRecord::dataset);
        columns.put("model", FitRecord::model);
        columns.put("repeat", FitRecord::repeat);
        Consumer<Metric> add = metric ->
                columns.putIfAbsent(metric.toString(), fit -> fit.test().of(metric));
        results.study().metrics().stream().limit(LEADING_METRICS).forEach(add);
        columns.put("fit_seconds", FitRecord::fitSeconds);
        columns.put("predict_seconds", fit -> fit.test().predictSeconds());
        columns.put("train_rows", fit -> fit.totalTrainRows() == 0 ? "" : fit.totalTrainRows());
        columns.put("test_rows", fit -> fit.test().rows().total());
        addScores(columns, "per_flow", fit -> fit.test().flows());
        if (results.fits().stream().anyMatch(fit -> fit.test().novel() != null)) {
            addScores(columns, "without_overlap", fit -> fit.test().withoutOverlap());
        }
        if (results.fits().stream().anyMatch(FitRecord::metUnseenClasses)) {
            addScores(columns, "seen_classes", FitRecord::seenClassesOnly);
            columns.put("unseen_attacks_flagged", FitRecord::unseenAttacksFlagged);
        }
        columns.put("case", FitRecord::caseName);
        results.study().metrics().forEach(add);
        columns.put("finish_seconds", fit -> Objects.requireNonNullElse(fit.finishSeconds(), Double.NaN));
        return columns;
    }

    private static void addScores(
            Map<String, Function<FitRecord, Object>> columns,
            String suffix,
            Function<FitRecord, ConfusionMatrix> matrix) {
        for (Metric metric : List.of(Metric.BALANCED_ACCURACY, Metric.MACRO_F1, Metric.ACCURACY)) {
            columns.put(metric + "_" + suffix, fit -> metric.of(matrix.apply(fit)));
        }
    }

    private static Stream<List<Object>> classRows(FitRecord fit) {
        ConfusionMatrix matrix = fit.test().rows();
        return matrix.presentOrPredicted()
                .mapToObj(label -> List.of(
                        fit.dataset(),
                        fit.model(),
                        fit.repeat(),
                        matrix.classes().get(label),
                        matrix.support(label),
                        matrix.precision(label),
                        matrix.recall(label),
                        matrix.f1(label),
                        fit.caseName()));
    }

    private static void writeSearch(Results results, String model, Path file) {
        List<FitRecord> fits =
                results.fits().stream().filter(fit -> fit.model().equals(model)).toList();
        fits.stream()
                .findFirst()
                .flatMap(results::search)
                .ifPresentOrElse(
                        first -> {
                            List<String> header = new ArrayList<>(List.of("repeat"));
                            header.addAll(first.parameters());
                            header.add("score");
                            IntStream.rangeClosed(1, results.study().folds())
                                    .forEach(fold -> header.add("fold_" + fold));
                            header.addAll(List.of("row_share", "failure", "dataset", "case"));
                            results.folder()
                                    .files()
                                    .write(
                                            file,
                                            Csv.text(
                                                    header,
                                                    fits.stream()
                                                            .flatMap(fit -> (fit.equals(fits.getFirst())
                                                                            ? first
                                                                            : results.search(fit)
                                                                                    .orElseThrow())
                                                                    .trials().stream()
                                                                            .map(trial -> searchRow(fit, trial)))));
                        },
                        () -> {
                            if (Files.exists(file)) {
                                results.folder().files().remove(file::equals);
                            }
                        });
    }

    private static List<Object> searchRow(FitRecord fit, TrialScore trial) {
        List<Object> row = new ArrayList<>(List.of(fit.repeat()));
        trial.values().stream().map(Document::shown).forEach(row::add);
        row.add(trial.score());
        Arrays.stream(trial.foldScores()).forEach(row::add);
        row.addAll(List.of(trial.rowShare(), trial.failure(), fit.dataset(), fit.caseName()));
        return row;
    }
}

package org.sluice.experiments.papers;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.table.SummaryTable;

/** The tables of the CANID paper, in percent. */
final class CanidTables {
    static final String ACCURACY = "accuracy";
    static final String PRECISION = "macro precision";
    static final String RECALL = "macro recall";
    static final String FALSE_POSITIVES = "false positives";
    static final String FALSE_NEGATIVES = "false negatives";
    private static final String PERCENT = "In percent. ";

    private CanidTables() {}

    private record Line(String setting, String model, ToDoubleFunction<String> figure) {}

    /** Both cascades train every class's filter on every row, as the paper does. The second also picks as it does. */
    static void setModels(Study study) {
        for (String model : List.of("canid", "canid_accuracy")) {
            study.set.put(model + ".candidates", "0");
            study.set.put(model + ".sample_rows", "0");
            // Picking by accuracy peels off a few rows at a time, which without a limit takes very long.
            study.set.put(model + ".max_depth", "25");
        }
        study.set.put("canid_accuracy.select", "accuracy");
    }

    static Side duplicatesTheOtherWay(Study main) {
        boolean keep = !main.keepDuplicates;
        return new Side(keep ? "duplicates-kept" : "duplicates-removed", side -> side.keepDuplicates = keep);
    }

    static SummaryTable besideThePaper(
            String dataset, Map<String, Double> published, Results main, Map<String, Results> sides) {
        List<Line> lines = new ArrayList<>(List.of(
                new Line("the paper, on " + dataset, "CANID", name -> published.getOrDefault(name, Double.NaN))));
        for (Results results :
                Stream.concat(Stream.of(main), sides.values().stream()).toList()) {
            StudySettings study = results.study();
            String setting =
                    BigDecimal.valueOf(study.trainShare()).movePointRight(2).toPlainString() + "%, duplicates "
                            + (study.keepsDuplicates(study.datasets().getFirst()) ? "kept" : "removed");
            results.models(study.datasets().getFirst())
                    .forEach(model -> lines.add(new Line(
                            setting,
                            model,
                            name -> results.mean(
                                    results.datasets().getFirst().name(),
                                    model,
                                    Objects.requireNonNull(figures().get(name))))));
        }
        SummaryTable.Builder<Line> table =
                SummaryTable.of(lines).text("training rows", Line::setting).text("model", Line::model);
        figures()
                .keySet()
                .forEach(name -> table.number(name, 2, line -> line.figure().applyAsDouble(name)));
        return table.build(
                "beside-the-paper",
                "Our figures beside the paper's",
                PERCENT
                        + "The paper's accuracy may be the mean of each class's accuracy against the rest, so both readings are given. "
                        + (main.datasets().getFirst().test() == null
                                ? "Test rows are random halves of the data."
                                : "Test rows are those of the test file."));
    }

    static SummaryTable folds(Results results) {
        SummaryTable.Builder<FitRecord> table =
                SummaryTable.of(results.fits()).text("model", FitRecord::model).number("fold", 0, FitRecord::repeat);
        figures().forEach((name, figure) -> table.number(name, 2, figure));
        return table.build(
                "fold-wise",
                "Fold by fold",
                PERCENT + "Folds 1 and 2 are the halves of one partition, 3 and 4 of the next, and so on.");
    }

    static SummaryTable classes(Results results) {
        Comparison comparison = new Comparison(results, results.datasets().getFirst());
        String model = results.models().getFirst();
        SummaryTable.Builder<Comparison.TestedClass> table = SummaryTable.of(comparison.classes())
                .text("class", Comparison.TestedClass::name)
                .number("test rows", 0, Comparison.TestedClass::support);
        BiConsumer<String, ToDoubleBiFunction<ConfusionMatrix, Integer>> column = (name, score) ->
                table.number(name, 2, tested -> 100 * comparison.classMean(model, tested.name(), score));
        column.accept("accuracy against the rest", CanidTables::againstTheRest);
        column.accept("precision", ConfusionMatrix::precision);
        column.accept("recall", ConfusionMatrix::recall);
        column.accept("F1", ConfusionMatrix::f1);
        return table.build("class-wise", "Class by class: " + model, PERCENT + "Means over the repeats, rarest first.");
    }

    static SummaryTable benignAgainstAttack(Results results) {
        SummaryTable.Builder<String> table = SummaryTable.of(results.models()).text("model", model -> model);
        BiConsumer<String, ToDoubleFunction<ConfusionMatrix>> column = (name, score) -> table.number(
                name,
                2,
                model -> 100
                        * results.mean(
                                results.datasets().getFirst().name(),
                                model,
                                fit -> fit.test().flows().benign() < 0
                                        ? Double.NaN
                                        : score.applyAsDouble(binary(fit.test().flows()))));
        column.accept(ACCURACY, Metric.ACCURACY::of);
        column.accept("precision", matrix -> matrix.precision(1));
        column.accept("recall", matrix -> matrix.recall(1));
        column.accept("F1", matrix -> matrix.f1(1));
        column.accept(FALSE_POSITIVES, Metric.FALSE_ALARM_RATE::of);
        column.accept(FALSE_NEGATIVES, Metric.MISS_RATE::of);
        return table.build(
                "benign-against-attack",
                "Benign against attack",
                PERCENT + "Per flow. An attack counts as found whichever attack it is taken for.");
    }

    static double meanAgainstTheRest(ConfusionMatrix matrix) {
        return matrix.present()
                .mapToDouble(label -> againstTheRest(matrix, label))
                .average()
                .orElse(Double.NaN);
    }

    /** Benign is class 0 and any attack class 1. */
    static ConfusionMatrix binary(ConfusionMatrix matrix) {
        long[][] counts = new long[2][2];
        matrix.labels()
                .forEach(truth -> matrix.labels()
                        .forEach(predicted ->
                                counts[truth == matrix.benign() ? 0 : 1][predicted == matrix.benign() ? 0 : 1] +=
                                        matrix.counts()[truth][predicted]));
        return new ConfusionMatrix(List.of("benign", "attack"), counts, 0);
    }

    private static double againstTheRest(ConfusionMatrix matrix, int label) {
        return 1
                - (matrix.support(label) + matrix.predicted(label) - 2.0 * matrix.counts()[label][label])
                        / matrix.total();
    }

    private static Map<String, ToDoubleFunction<FitRecord>> figures() {
        Function<Metric, ToDoubleFunction<FitRecord>> percent =
                metric -> fit -> 100 * fit.test().of(metric);
        Map<String, ToDoubleFunction<FitRecord>> figures = new LinkedHashMap<>();
        figures.put(ACCURACY, percent.apply(Metric.ACCURACY));
        figures.put(
                "one-vs-rest accuracy",
                fit -> 100 * meanAgainstTheRest(fit.test().rows()));
        figures.put(PRECISION, percent.apply(Metric.MACRO_PRECISION));
        figures.put(RECALL, percent.apply(Metric.BALANCED_ACCURACY));
        figures.put(FALSE_POSITIVES, percent.apply(Metric.FALSE_ALARM_RATE));
        figures.put(FALSE_NEGATIVES, percent.apply(Metric.MISS_RATE));
        return figures;
    }
}

package org.sluice.experiments.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.core.metrics.PrecisionRecall;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.analysis.Interval;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.table.SummaryTable;

/** The figures of how the models did on the test rows. */
record ScoreFigures(Comparison comparison) {
    /** A logarithmic axis has no zero. */
    private static final double SHORTEST_SECONDS = 1e-3;

    Figure ranking() {
        Metric metric = comparison.metric();
        List<String> scored = models().stream()
                .filter(model -> !Double.isNaN(comparison.mean(model, metric)))
                .toList();
        String title = StringUtils.capitalize(metric.words());
        return scored.isEmpty()
                ? new Figure(title, "", List.of())
                : Figure.of(
                        metric.toString().replace('_', '-'),
                        title,
                        (metric.equals(Metric.BALANCED_ACCURACY)
                                        ? "The mean of the classes' recalls"
                                        : "The score that ranks the models")
                                + ", with its 95% interval." + (metric.higherIsBetter() ? "" : " Lower is better."),
                        Chart.intervals(
                                metric.words(),
                                LeaderboardTables.places(metric),
                                scored,
                                scored.stream().map(comparison::interval).toList()));
    }

    Figure recall() {
        List<Comparison.TestedClass> classes = comparison.classes();
        Stream<Chart.Cell> cells = Chart.grid(classes.size(), models().size(), (row, column) -> {
            Interval recall = comparison.recall(models().get(column), classes.get(row));
            return new Chart.Cell(
                    row,
                    column,
                    recall.mean(),
                    SummaryTable.number(recall.mean(), 2) + " (" + brief(recall.low()) + "–" + brief(recall.high())
                            + ")",
                    "recall " + SummaryTable.number(recall.mean(), 3));
        });
        return Figure.of(
                "recall-by-class",
                "Recall by class and model",
                "Rarest class first. A class of a few rows has a wide interval, whatever its recall.",
                Chart.heatmap(
                        "class (test rows), and recall (95% interval)",
                        classes.stream()
                                .map(tested -> tested.name() + " (" + tested.support() + ")")
                                .toList(),
                        models(),
                        false,
                        cells));
    }

    Figure confusion() {
        return Figure.byModel(
                "confusion",
                "Confusion matrix",
                "Test rows of the first repeat, commonest class first. Colour is the share of the true class's rows.",
                models(),
                model -> Optional.of(confusion(comparison.first(model).test().rows())));
    }

    Figure precisionRecall() {
        return Figure.byModel(
                "precision-recall",
                "Precision against recall",
                "Each class against the rest on the first repeat, rarest first, with its average precision.",
                models(),
                model -> {
                    Map<String, PrecisionRecall> curves =
                            comparison.first(model).test().curves();
                    List<Chart.Line> lines = new ArrayList<>();
                    for (Comparison.TestedClass tested : comparison.classes()) {
                        PrecisionRecall curve = curves.get(tested.name());
                        if (curve != null) {
                            lines.add(new Chart.Line(
                                    tested.name() + " (" + SummaryTable.number(curve.averagePrecision(), 2) + ")",
                                    lines.size(),
                                    after(0, curve.recall()),
                                    after(curve.precision()[0], curve.precision())));
                        }
                    }
                    return Optional.of(lines)
                            .filter(drawn -> !drawn.isEmpty())
                            .map(drawn -> Chart.plot(
                                    Chart.Style.PRECISION,
                                    Chart.Axis.share("recall"),
                                    Chart.Axis.share("precision"),
                                    drawn));
                });
    }

    Optional<Figure> falseAlarms() {
        return Optional.of(comparison.means(fit -> 10_000 * fit.test().of(Metric.FALSE_ALARM_RATE)))
                .filter(rates -> !Double.isNaN(rates[0]))
                .map(rates -> Figure.of(
                        "false-alarms",
                        "False alarms",
                        "Benign flows that were flagged as any attack.",
                        Chart.bars(
                                "false alarms per 10,000 benign flows",
                                1,
                                models(),
                                new Chart.Bars("false alarms", rates))));
    }

    Figure qualityAgainstTime() {
        String fitting = "seconds to fit";
        String predicting = "seconds to predict the test rows";
        return new Figure(
                "Quality against time",
                "The learner alone, without preparation or search. Up and to the left is better.",
                Stream.of(
                                new Figure.Variant(
                                        "quality-against-fit-time",
                                        "to fit",
                                        againstTime(fitting, FitRecord::fitSeconds)),
                                new Figure.Variant(
                                        "quality-against-predict-time",
                                        "to predict",
                                        againstTime(
                                                predicting, fit -> fit.test().predictSeconds())))
                        // An evaluation fits nothing.
                        .skip(comparison.results().study().isEvaluation() ? 1 : 0)
                        .toList());
    }

    Figure cascades() {
        return Figure.byModel(
                "stages",
                "The cascade",
                "The filters of the first repeat, with their training rows. Each takes one class out of the stream; a line leads from the filter before it.",
                models(),
                model -> Optional.of(comparison.first(model))
                        .filter(fit -> !fit.stages().isEmpty())
                        .map(fit -> Chart.cascade(fit.stages(), fit.modelClasses())));
    }

    private Chart againstTime(String axis, ToDoubleFunction<FitRecord> seconds) {
        return Chart.plot(
                Chart.Style.POINTS,
                Chart.Axis.logarithmic(axis),
                Chart.Axis.linear("balanced accuracy"),
                models().stream()
                        .filter(model -> !Double.isNaN(comparison.mean(model, seconds)))
                        .map(model -> new Chart.Line(
                                model,
                                models().indexOf(model),
                                new double[] {Math.max(SHORTEST_SECONDS, comparison.mean(model, seconds))},
                                new double[] {comparison.mean(model, Metric.BALANCED_ACCURACY)}))
                        .toList());
    }

    private static Chart confusion(ConfusionMatrix matrix) {
        List<Integer> labels = matrix.presentOrPredicted()
                .boxed()
                .sorted(Comparator.comparingLong(label -> -matrix.support(label)))
                .toList();
        List<Chart.Cell> cells = new ArrayList<>();
        for (int row = 0; row < labels.size(); row++) {
            long support = matrix.support(labels.get(row));
            for (int column = 0; column < labels.size(); column++) {
                long count = matrix.counts()[labels.get(row)][labels.get(column)];
                if (count > 0) {
                    cells.add(new Chart.Cell(
                            row,
                            column,
                            count / (double) support,
                            abbreviated(count),
                            count + " of " + support + " rows"));
                }
            }
        }
        List<String> names = labels.stream().map(matrix.classes()::get).toList();
        return Chart.heatmap("true class (rows) against predicted class (columns)", names, names, true, cells.stream());
    }

    /** At most four characters, to fit a narrow cell. */
    private static String abbreviated(long count) {
        return count < 10_000
                ? Long.toString(count)
                : count < 999_500
                        ? Math.round(count / 1e3) + "k"
                        : SummaryTable.number(count / 1e6, count < 9_950_000 ? 1 : 0) + "M";
    }

    private static String brief(double share) {
        String text = SummaryTable.number(share, 2);
        return text.equals("1.00") ? "1" : text.substring(1);
    }

    private static double[] after(double first, float[] values) {
        return IntStream.rangeClosed(0, values.length)
                .mapToDouble(i -> i == 0 ? first : values[i - 1])
                .toArray();
    }

    private List<String> models() {
        return comparison.models();
    }
}

package org.sluice.experiments.report;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.core.data.Times;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.measure.OverTime;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.table.SummaryTable;

/** How the models fare as the test period goes on. It is empty unless the split is a cut-off. */
public record CutoffSection(Results results, String dataset) {
    private static final String SLICES = "Successive slices of the test period, of about equal rows.";

    List<Section.Block> blocks() {
        return period().stream()
                .flatMap(period -> Stream.of(
                        Section.Block.of(figure(period)),
                        Section.Block.of(balancedAccuracy(period)),
                        Section.Block.of(newClasses(period)),
                        Section.Block.folded(bySlice(period, Metric.MISS_RATE, 3)
                                .build("misses-over-time", "Share of attack flows missed, over time", SLICES)),
                        Section.Block.folded(bySlice(period, Metric.FALSE_ALARM_RATE, 4)
                                .build("false-alarms-over-time", "Share of benign flows flagged, over time", SLICES))))
                .toList();
    }

    /** The tables that answer the protocol's question. */
    public Stream<SummaryTable> summary() {
        return period().stream()
                .flatMap(period -> Stream.of(balancedAccuracy(period), newClasses(period)))
                .filter(table -> !table.rows().isEmpty());
    }

    private SummaryTable balancedAccuracy(OverTime period) {
        return bySlice(period, Metric.BALANCED_ACCURACY, 3)
                .build(
                        "over-time",
                        "Balanced accuracy over time on " + dataset,
                        SLICES + " Each is scored on the classes that it has.");
    }

    private SummaryTable.Builder<Integer> bySlice(OverTime period, Metric metric, int places) {
        List<OverTime.Slice> slices = period.slices();
        SummaryTable.Builder<Integer> table = SummaryTable.of(
                        IntStream.range(0, slices.size()).boxed().toList())
                .text("from", i -> shown(slices.get(i).from()))
                .text("to", i -> shown(slices.get(i).to()))
                .number("rows", 0, i -> (double) slices.get(i).rows().total())
                .number("classes", 0, i ->
                        (double) slices.get(i).rows().present().count());
        results.ranking(dataset).forEach(model -> table.number(model, places, i -> score(model, i, metric)));
        return table;
    }

    private SummaryTable newClasses(OverTime period) {
        SummaryTable.Builder<OverTime.NewClass> table = SummaryTable.of(period.newClasses())
                .text("class", OverTime.NewClass::name)
                .text("first flow", own -> shown(own.since()))
                .number("rows", 0, own -> (double) rowsOf(own, first()).total());
        results.ranking(dataset)
                .forEach(model ->
                        table.score(model, own -> mean(model, fit -> 1 - Metric.MISS_RATE.of(rowsOf(own, fit)))));
        return table.build(
                "new-classes",
                "Classes that first appear after the cut on " + dataset,
                "The share of each one's rows that a model flags as any attack.");
    }

    private Figure figure(OverTime period) {
        List<OverTime.Slice> slices = period.slices();
        List<String> models = results.ranking(dataset);
        Stream<Chart.Cell> cells = Chart.grid(slices.size(), models.size(), (slice, column) -> {
            double score = score(models.get(column), slice, Metric.BALANCED_ACCURACY);
            return new Chart.Cell(
                    slice,
                    column,
                    score,
                    SummaryTable.number(score, 2),
                    "until " + shown(slices.get(slice).to()));
        });
        return Figure.of(
                "over-time",
                "Balanced accuracy over time",
                SLICES,
                Chart.heatmap(
                        "start of the slice",
                        slices.stream().map(slice -> shown(slice.from())).toList(),
                        models,
                        false,
                        cells));
    }

    private double score(String model, int slice, Metric metric) {
        return mean(
                model,
                fit -> Objects.requireNonNull(fit.test().overTime())
                        .slices()
                        .get(slice)
                        .of(metric));
    }

    /** Over the repeats of the first case; any others are other datasets, with periods of their own. */
    private double mean(String model, ToDoubleFunction<FitRecord> score) {
        String own = first().caseName();
        return results.mean(dataset, model, fit -> fit.caseName().equals(own) ? score.applyAsDouble(fit) : Double.NaN);
    }

    private Optional<OverTime> period() {
        return Optional.ofNullable(first().test().overTime());
    }

    private FitRecord first() {
        return results.fits(dataset, results.models(dataset).getFirst()).getFirst();
    }

    private static ConfusionMatrix rowsOf(OverTime.NewClass own, FitRecord fit) {
        return fit.test().rows().restrictedTo(own.name()::equals);
    }

    private static String shown(long time) {
        return Times.shown(time).replaceFirst("(:\\d\\d)\\.\\d+$", "$1");
    }
}

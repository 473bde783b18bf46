package org.sluice.experiments.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.sluice.core.Names;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.store.CaseRecord;
import org.sluice.experiments.store.CrossedCase;
import org.sluice.experiments.store.DataRecord;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.store.TestScores;
import org.sluice.experiments.table.SummaryTable;

/** The matrix of {@code --cross-datasets}, and what it rests on. It is empty for any other study. */
public record CrossSection(Results results) {
    private static final String DIAGONAL = "Each column has the same test rows, and no model learned from them.";

    /** A model, and the dataset that it learned from. */
    private record Row(String model, String trained) {}

    /** A dataset, and its first repeat's case on another. */
    private record Pair(String trained, String tested, CrossedCase crossed, TestScores scores) {}

    Section section() {
        return new Section(
                "across",
                "Across datasets",
                "",
                null,
                applies()
                        ? List.of(
                                Section.Block.of(figure()),
                                Section.Block.of(matrix()),
                                Section.Block.of(shared()),
                                Section.Block.folded(leftOut()),
                                Section.Block.folded(overlap()))
                        : List.of());
    }

    /** The tables that answer the protocol's question. */
    public Stream<SummaryTable> summary() {
        return applies() ? Stream.of(matrix(), shared(), overlap()) : Stream.empty();
    }

    private boolean applies() {
        return results.study().crossesDatasets();
    }

    private SummaryTable matrix() {
        SummaryTable.Builder<Row> table = SummaryTable.of(results.models().stream()
                        .flatMap(model -> trained(model).stream().map(dataset -> new Row(model, dataset)))
                        .toList())
                .text("model", Row::model)
                .text("trained on", Row::trained);
        results.study().datasets().forEach(tested -> table.score(tested, row -> score(row, tested)));
        return table.build("cross-datasets", title(), DIAGONAL);
    }

    private Figure figure() {
        List<String> tested = results.study().datasets();
        return Figure.byModel("cross-datasets", title(), DIAGONAL, results.models(), model -> {
            List<String> trained = trained(model);
            Stream<Chart.Cell> cells = Chart.grid(trained.size(), tested.size(), (row, column) -> {
                double score = score(new Row(model, trained.get(row)), tested.get(column));
                return new Chart.Cell(
                        row,
                        column,
                        Double.isNaN(score) ? 0 : Math.max(0, score),
                        SummaryTable.number(score, 2),
                        SummaryTable.number(score, 3));
            });
            return trained.isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                            Chart.heatmap("trained on (rows), and tested on (columns)", trained, tested, false, cells));
        });
    }

    private SummaryTable shared() {
        List<Pair> own = pairs().filter(pair -> !pair.crossed.foreign()).toList();
        CrossedCase.Narrowing first = own.getFirst().crossed.narrowing();
        return SummaryTable.of(own)
                .text("dataset", Pair::tested)
                .number(
                        "features left out",
                        0,
                        pair -> pair.crossed.narrowing().featuresLeftOut().size())
                .number(
                        "classes left out",
                        0,
                        pair -> pair.crossed.narrowing().classesLeftOut().size())
                .number(
                        "their rows",
                        0,
                        pair -> pair.crossed.narrowing().classesLeftOut().values().stream()
                                .mapToInt(rows -> rows)
                                .sum())
                .number("rows merged", 0, pair -> pair.crossed.narrowing().merged())
                .build(
                        "cross-shared",
                        "What the datasets share",
                        "Shared features: " + first.features().size() + ". Shared classes: "
                                + String.join(", ", first.classes())
                                + ". Rows are merged where only the features that are left out told them apart.");
    }

    private SummaryTable leftOut() {
        List<List<String>> rows = new ArrayList<>();
        pairs().filter(pair -> !pair.crossed.foreign()).forEach(pair -> {
            CrossedCase.Narrowing narrowing = pair.crossed.narrowing();
            narrowing
                    .byReason()
                    .forEach((reason, names) -> rows.add(List.of(pair.tested, reason, String.join(", ", names))));
            if (!narrowing.classesLeftOut().isEmpty()) {
                rows.add(List.of(
                        pair.tested, "a class that another dataset lacks", Names.counted(narrowing.classesLeftOut())));
            }
        });
        return SummaryTable.of(rows)
                .text("dataset", row -> row.getFirst())
                .text("why", row -> row.get(1))
                .text("left out", row -> row.get(2))
                .build("cross-left-out", "Features and classes left out", "With each class's rows.");
    }

    private SummaryTable overlap() {
        return SummaryTable.of(pairs().toList())
                .text("trained on", Pair::trained)
                .text("tested on", Pair::tested)
                .number("test rows", 0, pair -> (double) pair.scores.rows().total())
                .number(
                        "also in training",
                        0,
                        pair -> (double) (pair.scores.rows().total()
                                - Objects.requireNonNull(pair.scores.novel()).total()))
                .number("with a new value", 0, pair -> pair.crossed.unseen().rows())
                .build(
                        "cross-overlap",
                        "Test rows against training rows",
                        "On the first repeat. A new value is a category, or a gap in a column, that no training row has.");
    }

    private Stream<Pair> pairs() {
        return results.datasets().stream().map(DataRecord::name).flatMap(trained -> {
            List<FitRecord> fits = results.fits(trained, results.models(trained).getFirst());
            List<CaseRecord> cases = results.cases(trained);
            return IntStream.range(0, results.study().datasets().size())
                    .mapToObj(i -> new Pair(
                            trained,
                            cases.get(i).name(),
                            Objects.requireNonNull(cases.get(i).crossed()),
                            fits.get(i).test()));
        });
    }

    private List<String> trained(String model) {
        return results.study().datasets().stream()
                .filter(dataset -> results.models(dataset).contains(model))
                .toList();
    }

    private double score(Row row, String tested) {
        Metric metric = results.study().rankBy();
        return results.mean(
                row.trained,
                row.model,
                fit -> fit.caseName().equals(tested) ? fit.test().of(metric) : Double.NaN);
    }

    private String title() {
        return StringUtils.capitalize(results.study().rankBy().words()) + " on each dataset, by the one trained on";
    }
}

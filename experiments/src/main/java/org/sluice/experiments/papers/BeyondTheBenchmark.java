package org.sluice.experiments.papers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Monitor;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.table.SummaryTable;
import picocli.CommandLine.Command;

/** Each model's score on a random split, beside its scores on unseen attacks, on the future and on other networks. */
@Command(
        name = "beyond-the-benchmark",
        description =
                "A random split beside unseen attacks, a cut-off in time and other networks. Each file or folder of --data is a dataset.",
        footer = "  sluice paper beyond-the-benchmark --data CIC-IDS2017/ CSE-CIC-IDS2018/ --classes family")
public final class BeyondTheBenchmark extends Paper {
    private static final String UNSEEN = "unseen-attack";
    private static final String CUTOFF = "cutoff-";
    private static final String CROSS = "cross-datasets";

    /**
     * Runs or submits the experiment, and ends the process.
     *
     * @param args as for {@link Sluice#launch}
     */
    public static void main(String[] args) {
        Sluice.launch(BeyondTheBenchmark.class, args);
    }

    @Override
    protected Study protocol() {
        Study study = new Study();
        study.models = List.of("cascade", "xgboost", "rf", "mlp");
        study.noTimeOrder = true;
        return study;
    }

    @Override
    protected void arrange(Study study, Monitor monitor) {
        separateDatasets(study, monitor);
    }

    /** Each dataset has a cut-off of its own, since some have no timestamps. */
    @Override
    protected List<Side> sides(Study study) {
        List<Side> sides = new ArrayList<>(List.of(Side.wherePossible(UNSEEN, side -> side.split = UNSEEN)));
        List<String> names =
                study.rows().datasets().stream().map(DatasetSpec::name).toList();
        for (String name : names) {
            sides.add(Side.wherePossible(CUTOFF + name, side -> {
                side.split = "cutoff";
                side.datasets =
                        side.datasets.isEmpty() ? side.datasets : List.of(side.datasets.get(names.indexOf(name)));
            }));
        }
        if (names.size() > 1) {
            sides.add(Side.wherePossible(CROSS, side -> side.crossDatasets = true));
        }
        return sides;
    }

    @Override
    protected List<SummaryTable> tables(Results main, Map<String, Results> sides) {
        List<Line> lines = main.datasets().stream()
                .flatMap(data -> main.ranking(data.name()).stream().map(model -> new Line(data.name(), model)))
                .toList();
        Function<Metric, SummaryTable.Builder<Line>> start = metric -> SummaryTable.of(lines)
                .text("dataset", Line::dataset)
                .text("model", Line::model)
                .score("random split", line -> line.mean(main, metric))
                .score("after a cut-off", line -> line.mean(sides.get(CUTOFF + line.dataset), metric))
                .score("other networks", line -> line.mean(sides.get(CROSS), metric));
        return List.of(
                start.apply(Metric.DETECTION_AT_1PCT)
                        .score("unseen attacks", line -> line.mean(sides.get(UNSEEN), Metric.UNSEEN_AT_1PCT))
                        .build(
                                "beyond-detection",
                                "Attacks flagged at 1% false alarms",
                                "The mean over attacks. Other networks is the mean over the other datasets. A protocol that the data does not allow is blank."),
                start.apply(Metric.BALANCED_ACCURACY)
                        .build(
                                "beyond-accuracy",
                                "Balanced accuracy",
                                "A class that first appears after the cut counts with a recall of 0. Across networks, only shared classes count."));
    }

    private record Line(String dataset, String model) {
        /** Across datasets, the case of a dataset's own test rows is left out. */
        double mean(@Nullable Results results, Metric metric) {
            return results == null
                    ? Double.NaN
                    : results.mean(
                            dataset,
                            model,
                            fit -> fit.caseName().equals(dataset)
                                    ? Double.NaN
                                    : fit.test().of(metric));
        }
    }
}

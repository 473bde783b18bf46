package org.sluice.experiments.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sluice.experiments.exchange.Evaluation;
import org.sluice.experiments.study.Study;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sluice evaluate}. */
@Command(
        name = "evaluate",
        description =
                "Scores saved models on labelled files, with a study's metrics, tables and report. Labels are read as in training.",
        footer = {
            "  sluice evaluate --model detector.sluice --data next-week/",
            "  sluice evaluate --model old.sluice new.sluice --data test.csv --out results/test"
        })
final class EvaluateCommand extends Subcommand {
    @Option(names = "--model", required = true, arity = "1..*", paramLabel = "FILE", description = "The .sluice files.")
    List<Path> models = new ArrayList<>();

    @Option(
            names = "--data",
            required = true,
            arity = "1..*",
            paramLabel = "FILE|DIR",
            description = "Labelled flow files. Every row is scored as given.")
    List<String> data = new ArrayList<>();

    @Option(names = "--out", paramLabel = "DIR", description = "The results folder (default: one under results/).")
    @Nullable
    Path folder;

    @Option(names = "--overwrite", description = "Replace another evaluation in that folder.")
    boolean overwrite;

    @Option(names = "--label", paramLabel = "COLUMN", description = "The label column, if it is not that of training.")
    @Nullable
    String label;

    @Option(names = "--label-from-file-name", description = "Each file holds one class, which its name gives.")
    boolean labelFromFileName;

    @Option(
            names = "--benign",
            paramLabel = "CLASS",
            description = "What these files call the benign class, if not what the model does.")
    @Nullable
    String benign;

    @Option(
            names = "--profile",
            paramLabel = "FILE",
            description = "A profile that names these files' columns. A model keeps its own.")
    List<String> profile = new ArrayList<>();

    @Option(
            names = "--decimal-mark",
            paramLabel = "point|comma",
            description = "What starts a number's fraction, where the files leave it open.")
    @Nullable
    String decimalMark;

    @Option(
            names = "--rank-by",
            paramLabel = "METRIC",
            description = "What ranks and tests the models (default: balanced_accuracy).")
    @Nullable
    String rankBy;

    @Option(
            names = "--base-rate",
            paramLabel = "SHARE",
            description = "The share of real flows that are attacks. Adds the metric precision_at_base_rate.")
    @Nullable
    Double baseRate;

    @Mixin
    ThreadsOption threads = new ThreadsOption();

    @Override
    public void run() {
        Study options = new Study();
        options.data = data;
        options.label = label;
        options.labelFromFileName = labelFromFileName;
        options.benign = benign;
        options.profile = profile;
        options.decimalMark = decimalMark;
        options.rankBy = rankBy;
        options.baseRate = baseRate;
        threads.run(() -> Leaderboard.print(
                new Evaluation(models, options, terminal()).into(Optional.ofNullable(folder), overwrite), out()));
    }
}

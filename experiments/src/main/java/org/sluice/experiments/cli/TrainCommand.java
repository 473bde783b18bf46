package org.sluice.experiments.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.detect.Detector;
import org.sluice.core.prepare.Preparation;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyTrainer;
import org.sluice.experiments.study.Winner;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sluice train}. */
@Command(
        name = "train",
        description = "Fits one model on all the rows, and saves it. Nothing is held out, so it gives no score.",
        modelTransformer = TrainCommand.Help.class,
        footer = {
            "  sluice train --data flows/ --models cascade --max-false-alarms 0.001 --out detector.sluice",
            "  sluice train results/study --out leader.sluice",
            "  sluice train results/study --models rf --data newer/ --out rf.sluice"
        })
final class TrainCommand extends Subcommand {
    private static final String MODELS = "--models";
    private static final List<String> OF_SCORING = StudyTrainer.SCORING_KEYS.stream()
            .map(key -> "--" + key.replace('_', '-'))
            .toList();

    @Parameters(
            arity = "0..1",
            paramLabel = "RESULTS|STUDY.yaml",
            description =
                    "A finished study, whose leader is trained with its winning settings, or a study file. Options override it.")
    @Nullable
    Path source;

    @Option(names = "--out", required = true, paramLabel = "FILE.sluice", description = "The model file to write.")
    Path file = Path.of("");

    @Option(names = "--overwrite", description = "Replace that file if it exists.")
    boolean overwrite;

    @Option(names = "--dataset", paramLabel = "NAME", description = "Which of a study's several datasets to take.")
    @Nullable
    String dataset;

    @Mixin
    Study declared = new Study();

    @Option(
            names = "--device",
            paramLabel = "auto|cpu|cuda",
            description = "auto (default) puts the model on a GPU that it can use; cuda refuses one that cannot.")
    String device = "auto";

    @Mixin
    ThreadsOption threads = new ThreadsOption();

    @Override
    public void run() {
        GivenOptions given = GivenOptions.of(declared, Objects.requireNonNull(spec));
        requireSense(given);
        Monitor terminal = terminal();
        StudyTrainer trainer =
                source != null && Files.isDirectory(source) ? ofResults(source, given, terminal) : ofOptions(given);
        OutputFile out = new OutputFile(file, overwrite);
        out.requireFree(trainer.inputs());
        threads.run(() -> {
            Detector detector = trainer.fit(DeviceChoice.named(device).placement(terminal), terminal);
            // A long fit leaves time for the file to appear.
            out.requireFree(trainer.inputs());
            detector.save(file);
            detector.provenance().ifPresent(origin -> out().println(ModelDescription.rows(origin.rows())));
            out().println("Saved " + TextTable.printable(file.toString())
                    + ". It has no score, since no row was held out: 'sluice evaluate' scores it on other files.");
        });
    }

    private void requireSense(GivenOptions given) {
        OF_SCORING.stream().filter(given::has).findFirst().ifPresent(option -> {
            throw new InputException("train learns from all the rows and scores nothing, so it takes no " + option
                    + ". 'sluice run' compares models on held-out rows, and 'sluice evaluate' scores a saved one.");
        });
        if (declared.models.size() > 1) {
            throw new InputException("train fits one model, and --models names " + declared.models.size()
                    + ". Compare them with 'sluice run', and then give its results folder to train.");
        }
        if (source == null && (declared.data.isEmpty() || declared.models.isEmpty())) {
            throw new InputException("Give --data and --models NAME, or the results folder of a finished study.");
        }
        if (source != null && !Files.exists(source)) {
            throw new InputException(
                    "There is no results folder or study file at " + source + ". Give flow files with --data.");
        }
    }

    private StudyTrainer ofResults(Path folder, GivenOptions given, Monitor terminal) {
        Results results = Results.load(folder);
        if (results.folder().holds(file)) {
            throw new InputException(file + " belongs to the study in " + folder + ". Choose another --out.");
        }
        Winner winner = Winner.of(results, model(), dataset);
        Study study = winner.study();
        if (given.has("--recipe")) {
            // The study pins every setting of its own recipe.
            study.set.keySet().removeIf(key -> key.startsWith(Preparation.NAME + "."));
        }
        terminal.note(winner.account() + " Options given here take their place.");
        return new StudyTrainer(given.without(MODELS).applyTo(study), null, null);
    }

    private StudyTrainer ofOptions(GivenOptions given) {
        Study base = source == null ? new Study() : Study.load(source);
        String model = model();
        // The study's other models stay, since one may be this one's filter.
        return model != null && base.models.stream().map(Entrant::nameIn).anyMatch(model::equalsIgnoreCase)
                ? new StudyTrainer(given.without(MODELS).applyTo(base), model, dataset)
                : new StudyTrainer(given.applyTo(base), null, dataset);
    }

    private @Nullable String model() {
        return declared.models.isEmpty() ? null : declared.models.getFirst();
    }

    /** The options of scoring stay known, so that their refusal can say why, but leave the help. */
    static final class Help implements CommandLine.IModelTransformer {
        private static final Map<String, String> REWORDED = Map.of(
                MODELS,
                "The one model to fit (default: a finished study's leader).",
                "--split",
                "How search folds, and the rows that set a limit on false alarms, are chosen (default: random).");

        @Override
        public CommandSpec transform(CommandSpec command) {
            for (OptionSpec option : List.copyOf(command.options())) {
                String words = REWORDED.get(option.longestName());
                if (words != null || OF_SCORING.contains(option.longestName())) {
                    command.remove(option);
                    command.addOption((words == null
                                    ? option.toBuilder().hidden(true)
                                    : option.toBuilder().description(words))
                            .build());
                }
            }
            return command;
        }
    }
}

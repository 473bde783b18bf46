package org.sluice.experiments.cli;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.sluice.core.AtomicFiles;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.detect.Detector;
import org.sluice.core.device.Placement;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.study.DataOptions;
import org.sluice.pipelines.read.Chunks;
import org.sluice.pipelines.table.Pipe;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sluice predict}. */
@Command(
        name = "predict",
        description = "Answers each flow of files or of a pipe with a saved model. Columns are matched by name.",
        footer = {
            "  sluice predict --model results/study/models/cascade.sluice --data today.csv",
            "  sluice predict --model cascade.sluice --data flows/ --probabilities --out predictions.csv",
            "  tail -n +1 -F conn.log | sluice predict --model cascade.sluice --data - --alerts --columns ts,uid"
        })
final class PredictCommand extends Subcommand implements CommandLine.IExitCodeGenerator {
    @Option(names = "--model", required = true, paramLabel = "FILE", description = "A .sluice file.")
    Path model = Path.of("");

    @Option(
            names = "--data",
            required = true,
            arity = "1..*",
            paramLabel = "FILE|DIR|-",
            description = "Flow files, with or without labels, or - for standard input.")
    List<Path> data = new ArrayList<>();

    @Option(names = "--out", paramLabel = "FILE", description = "Where to write (default: standard output).")
    @Nullable
    Path file;

    @Option(names = "--overwrite", description = "Replace that file if it exists.")
    boolean overwrite;

    @Mixin
    AnswerOptions answers = new AnswerOptions();

    @Option(
            names = "--device",
            paramLabel = "cpu|auto|cuda",
            description = "cuda scores a cascade or an mlp on a GPU (default: cpu).")
    String device = "cpu";

    @Option(
            names = "--decimal-mark",
            paramLabel = "point|comma",
            description = "What starts a number's fraction, where the files leave it open.")
    @Nullable
    String decimalMark;

    @Mixin
    ThreadsOption threads = new ThreadsOption();

    private int exitCode;

    @Override
    public int getExitCode() {
        return exitCode;
    }

    @Override
    public void run() {
        Optional<Pipe> pipe =
                data.stream().flatMap(path -> Pipe.at(path).stream()).findFirst();
        if (pipe.isPresent() && data.size() > 1) {
            throw new InputException(pipe.get().name()
                    + " is a pipe, which must be the only --data. Join the inputs with cat, or run predict for each.");
        }
        if (file != null) {
            List<Path> inputs = new ArrayList<>(data);
            inputs.add(model);
            pipe.ifPresent(any -> inputs.add(Path.of("/dev/stdin")));
            new OutputFile(file, overwrite).requireFree(inputs);
        }
        threads.run(() -> {
            Detector detector = placed(Detector.load(model));
            if (pipe.isPresent()) {
                predictLive(detector, pipe.get());
            } else if (file == null) {
                predict(detector, out());
            } else {
                AtomicFiles.write(file, out -> predict(detector, new OutputStreamWriter(out, StandardCharsets.UTF_8)));
            }
        });
    }

    private Detector placed(Detector detector) {
        DeviceChoice choice = DeviceChoice.named(device);
        Model saved = detector.model();
        Learner learner = saved.learner();
        Placement placement = choice.placement(Monitor.SILENT);
        placement.check(learner.name(), learner.engine());
        Optional<Classifier> moved = placement.run(
                learner.engine(), card -> card.isGpu() ? saved.classifier().on(card) : Optional.empty());
        if (moved.isEmpty()) {
            choice.accept(learner.name(), "once saved, it predicts in Java");
            return detector;
        }
        Model onGpu = new Model(learner, saved.features(), saved.classes(), moved.get());
        return detector.withModel(onGpu);
    }

    private void predict(Detector detector, Writer out) {
        try (Chunks chunks =
                new Chunks(data, detector.input(), answers.columns, DataOptions.decimalMark(decimalMark), terminal())) {
            new PredictionWriter(out, detector, answers, chunks.files() > 1).answerAll(chunks::next);
        }
    }

    /** A pipe's answers cannot wait for its end, so --out is written in place. */
    private void predictLive(Detector detector, Pipe pipe) {
        PipeSession session = new PipeSession(
                pipe,
                detector.input(),
                answers.columns,
                DataOptions.decimalMark(decimalMark),
                Objects.requireNonNull(spec).commandLine().getErr());
        if (file == null) {
            exitCode = session.answer(new PredictionWriter(out(), detector, answers, false));
            return;
        }
        // A mistake in the options must not cost the file that --overwrite replaces.
        answers.format();
        answers.fields(detector, false);
        try (Writer out = new OutputStreamWriter(
                FileUtils.newOutputStream(file.toAbsolutePath().toFile(), false), StandardCharsets.UTF_8)) {
            exitCode = session.answer(new PredictionWriter(out, detector, answers, false));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file + ": " + e, e);
        }
    }
}

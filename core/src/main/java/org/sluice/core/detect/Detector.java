package org.sluice.core.detect;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.sluice.core.AtomicFiles;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.learn.Probabilities;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Tally;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.prepare.Transformer;

/**
 * A fitted preparation, model, calibration and decision rule: raw flows in, classes out. Immutable and thread-safe.
 *
 * @param input the raw columns that it needs, the classes that it knows and the layout of its training files
 * @param novelty with it, a flagged row can be answered {@value Schema#UNKNOWN}
 */
public record Detector(
        Schema input,
        Transformer transformer,
        Model model,
        Calibration calibration,
        DecisionRule rule,
        Optional<Novelty> novelty) {
    /** Bounds the memory of prepared rows and their probabilities. */
    private static final int CELLS_PER_CHUNK = 1 << 24;

    /** Joins a model to the transformer that prepared its rows; {@code raw} describes them as they were read. */
    public static Detector of(Schema raw, Transformer transformer, Model model) {
        Schema input = raw.withFeatures(transformer.inputs()).withClasses(model.classes());
        return new Detector(input, transformer, model, Calibration.NONE, DecisionRule.MOST_PROBABLE, Optional.empty());
    }

    /** Fits the preparation, the learner and the calibration on raw training rows. */
    public static Detector fit(Preparation preparation, Learner learner, Dataset train, long seed) {
        return new DetectorTrainer(preparation, train, seed, Monitor.SILENT)
                .fit(learner, Map.of(), FitContext.of(seed))
                .detector();
    }

    public static Detector load(Path file) {
        return ModelFile.read(file);
    }

    public void save(Path file) {
        AtomicFiles.write(file, this::writeTo);
    }

    /** Writes the bytes of a model file, and closes the stream. */
    public void writeTo(OutputStream out) throws IOException {
        ModelFile.write(this, out);
    }

    public Detector withModel(Model other) {
        return new Detector(input, transformer, other, calibration, rule, novelty);
    }

    Detector withCalibration(Calibration other) {
        return new Detector(input, transformer, model, other, rule, novelty);
    }

    Detector withRule(DecisionRule other) {
        return new Detector(input, transformer, model, calibration, other, novelty);
    }

    Detector withNovelty(Novelty other) {
        return new Detector(input, transformer, model, calibration, rule, Optional.of(other));
    }

    /** What the labels of its predictions stand for: the model's classes, then {@value Schema#UNKNOWN} if it can say that too. */
    public List<String> answers() {
        return Stream.concat(model.classes().stream(), novelty.stream().map(any -> Schema.UNKNOWN))
                .toList();
    }

    float[] attackScores(Dataset raw) {
        FloatBuffer scores = FloatBuffer.allocate(raw.rows());
        chunks(raw).forEach(chunk -> scores.put(predict(chunk).attackScores()));
        return scores.array();
    }

    /** Predicts raw rows all at once. For millions of rows, go through {@link #chunks}. */
    public Predictions predict(Dataset raw) {
        return predictPrepared(transformer.apply(raw));
    }

    /** Predicts rows that {@link #transformer()} has already prepared. */
    public Predictions predictPrepared(Dataset prepared) {
        Probabilities raw = model.probabilities(prepared);
        Predictions answers = rule.decide(prepared, raw, calibration, input.benignLabel());
        novelty.ifPresent(test -> test.mark(prepared, raw, answers));
        return answers;
    }

    /** The rows in order, in pieces that are small enough to predict at once. */
    public Stream<Dataset> chunks(Dataset raw) {
        int size = Math.max(
                1, CELLS_PER_CHUNK / (model.features().size() + model.classes().size()));
        return LongStream.iterate(0, from -> from < raw.rows(), from -> from + size)
                .mapToObj(from -> raw.slice((int) from, (int) Math.min(raw.rows(), from + size)));
    }

    /** Scores any number of labelled raw rows, each counted once. */
    public ConfusionMatrix evaluate(Dataset test) {
        Tally tally = new Tally(test.schema(), answers());
        chunks(test).forEach(chunk -> tally.add(chunk.labels(), predict(chunk).labels(), row -> 1));
        return tally.matrix();
    }
}

package org.sluice.core.detect;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.sluice.core.AtomicFiles;
import org.sluice.core.InputException;
import org.sluice.core.Lazy;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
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
 * @param transformer turns raw rows into the model's features
 * @param model the fitted learner
 * @param calibration turns the model's probabilities into calibrated ones
 * @param rule chooses each row's class
 * @param novelty with it, a flagged row can be answered {@value Schema#UNKNOWN}
 * @param usual what explanations compare a flow with
 * @param provenance where it came from; a file of format 1, and a detector made by {@link #of}, have no such record
 */
public record Detector(
        Schema input,
        Transformer transformer,
        Model model,
        Calibration calibration,
        DecisionRule rule,
        Optional<Novelty> novelty,
        UsualFlow usual,
        Optional<Provenance> provenance) {
    /** Bounds the memory of prepared rows and their probabilities. */
    private static final int CELLS_PER_CHUNK = 1 << 24;

    private static final Lazy<RecordParser> RECORDS = new Lazy<>(() -> ServiceLoader.load(RecordParser.class)
            .findFirst()
            .orElseThrow(() -> new InputException("sluice-datavec-pipelines is not on the class path.")));

    /**
     * Joins a model to the transformer that prepared its rows.
     *
     * @param raw describes the rows as they were read
     * @param transformer the fitted preparation
     * @param model fitted on the transformer's output
     * @return a detector that answers the most probable class, uncalibrated
     */
    public static Detector of(Schema raw, Transformer transformer, Model model) {
        Schema input = raw.withFeatures(transformer.inputs()).withClasses(model.classes());
        return new Detector(
                input,
                transformer,
                model,
                Calibration.NONE,
                DecisionRule.MOST_PROBABLE,
                Optional.empty(),
                UsualFlow.NONE,
                Optional.empty());
    }

    /**
     * Fits the preparation, the learner and the calibration on raw training rows.
     *
     * @param preparation such as {@code Recipe.DEFAULT}
     * @param learner the model and its settings
     * @param train labelled rows as they were read; held-out rows are refused
     * @param seed decides every random choice
     * @return the fitted detector
     */
    public static Detector fit(Preparation preparation, Learner learner, Dataset train, long seed) {
        return new DetectorTrainer(preparation, train, seed, Monitor.SILENT)
                .fit(learner, Map.of(), FitContext.of(seed))
                .detector();
    }

    /**
     * Opens a model file. A damaged file, or one of a model that is not on the class path, is refused.
     *
     * @param file written by {@link #save}, {@code train} or {@code run}
     * @return the detector, which predicts on the CPU
     */
    public static Detector load(Path file) {
        return ModelFile.read(file);
    }

    /**
     * Writes a model file, whole or not at all.
     *
     * @param file its path; an existing file is replaced
     */
    public void save(Path file) {
        AtomicFiles.write(file, this::writeTo);
    }

    /**
     * Writes the bytes of a model file, and closes the stream.
     *
     * @param out gets the bytes
     * @throws IOException if the stream refuses them
     */
    public void writeTo(OutputStream out) throws IOException {
        ModelFile.write(this, out);
    }

    /**
     * {@return this detector with another model, and all else unchanged}
     * @param other a model of the same features and classes
     */
    public Detector withModel(Model other) {
        return new Detector(input, transformer, other, calibration, rule, novelty, usual, provenance);
    }

    Detector withCalibration(Calibration other) {
        return new Detector(input, transformer, model, other, rule, novelty, usual, provenance);
    }

    Detector withRule(DecisionRule other) {
        return new Detector(input, transformer, model, calibration, other, novelty, usual, provenance);
    }

    Detector withNovelty(Novelty other) {
        return new Detector(input, transformer, model, calibration, rule, Optional.of(other), usual, provenance);
    }

    /**
     * {@return this detector with its record of origin changed, if it has one}
     * @param change gives the new record for the old
     */
    public Detector withProvenance(UnaryOperator<Provenance> change) {
        return provenance.map(change).map(this::from).orElse(this);
    }

    Detector from(Provenance origin) {
        return new Detector(input, transformer, model, calibration, rule, novelty, usual, Optional.of(origin));
    }

    Detector withUsual(UsualFlow other) {
        return new Detector(input, transformer, model, calibration, rule, novelty, other, provenance);
    }

    /**
     * {@return what the labels of its predictions stand for: the model's classes, then {@value Schema#UNKNOWN} if it
     * can say that too}
     */
    public List<String> answers() {
        return Stream.concat(model.classes().stream(), novelty.stream().map(any -> Schema.UNKNOWN))
                .toList();
    }

    float[] attackScores(Dataset raw) {
        FloatBuffer scores = FloatBuffer.allocate(raw.rows());
        chunks(raw).forEach(chunk -> scores.put(predict(chunk).attackScores()));
        return scores.array();
    }

    /**
     * Predicts raw rows all at once. For millions of rows, go through {@link #chunks}.
     *
     * @param raw rows with the columns of {@link #input()}, in any order
     * @return an answer for each row
     */
    public Predictions predict(Dataset raw) {
        return predictPrepared(transformer.apply(raw));
    }

    /**
     * Predicts one flow, on the calling thread. Any number of threads may call this at once.
     *
     * @param record each column's value by its name: a number, text as a file would hold it, or null if it is missing
     * @return the answers for one row, row 0
     */
    public Predictions predict(Map<String, ?> record) {
        return Parallel.withThreads(1, () -> predict(read(record)));
    }

    /**
     * {@return one flow as a raw row}
     * @param record the flow, as for {@link #predict(Map)}
     */
    public Dataset read(Map<String, ?> record) {
        return RECORDS.get().parse(input, record);
    }

    /**
     * Says why rows were flagged.
     *
     * @param raw the rows as they were read
     * @param answers what {@link #predict(Dataset)} gave for {@code raw}
     * @param most the most reasons for a row
     * @return one for each of {@link Predictions#flagged()}, in that order
     */
    public List<Explanation> explain(Dataset raw, Predictions answers, int most) {
        requireExplainable();
        return new Explainer(this, raw.select(answers.flagged())).explain(most);
    }

    /** {@return whether {@link #explain} works, which needs a benign class and its usual values} */
    public boolean canExplain() {
        return input.benignLabel() >= 0
                && usual.values().size() == input.features().size();
    }

    /** Throws an {@link InputException} that says why, unless {@link #canExplain()}. */
    public void requireExplainable() {
        if (!canExplain()) {
            throw new InputException(
                    input.benignLabel() < 0
                            ? "This model has no benign class, so it flags nothing that could be explained. Train it with --benign."
                            : "This model does not hold the usual benign values that an explanation needs. Train it again.");
        }
    }

    /**
     * Predicts rows that {@link #transformer()} has already prepared.
     *
     * @param prepared the transformer's output
     * @return an answer for each row
     */
    public Predictions predictPrepared(Dataset prepared) {
        Probabilities raw = model.probabilities(prepared);
        Predictions answers = rule.decide(prepared, raw, calibration, input.benignLabel());
        novelty.ifPresent(test -> test.mark(prepared, raw, answers));
        return answers;
    }

    /**
     * {@return the rows in order, in pieces that are small enough to predict at once}
     * @param raw any number of rows
     */
    public Stream<Dataset> chunks(Dataset raw) {
        int size = Math.max(
                1, CELLS_PER_CHUNK / (model.features().size() + model.classes().size()));
        return LongStream.iterate(0, from -> from < raw.rows(), from -> from + size)
                .mapToObj(from -> raw.slice((int) from, (int) Math.min(raw.rows(), from + size)));
    }

    /**
     * Scores any number of labelled raw rows, each counted once.
     *
     * @param test the rows to score on
     * @return the counts of true and predicted classes, which a {@code Metric} turns into a score
     */
    public ConfusionMatrix evaluate(Dataset test) {
        Tally tally = new Tally(test.schema(), answers());
        chunks(test).forEach(chunk -> tally.add(chunk.labels(), predict(chunk).labels(), row -> 1));
        return tally.matrix();
    }
}

package org.sluice.core.learn;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.VectorApi;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.param.Document;
import org.sluice.core.param.Settings;
import tools.jackson.databind.JsonNode;

/** An {@link Algorithm} with validated settings. Immutable. */
public final class Learner {
    private final Algorithm algorithm;
    private final Settings settings;

    private Learner(Algorithm algorithm, Settings settings) {
        this.algorithm = algorithm;
        this.settings = settings;
    }

    /**
     * {@return the algorithm with its defaults}
     * @param algorithm a built-in algorithm or your own, which need not be registered
     */
    public static Learner of(Algorithm algorithm) {
        return new Learner(algorithm, Settings.defaults(AlgorithmCatalog.nameOf(algorithm), algorithm.parameters()));
    }

    /**
     * {@return an algorithm on the class path, with its defaults}
     * @param name its name, in any letter case
     */
    public static Learner named(String name) {
        return of(AlgorithmCatalog.INSTALLED.named(name));
    }

    /**
     * {@return the learner that some text describes}
     * @param text a name, or what {@link #toString()} wrote
     */
    public static Learner parse(String text) {
        Learner learner = named(Document.shown(text));
        if (Document.isInline(text)) {
            for (Map.Entry<String, JsonNode> setting : Document.tree(text).properties()) {
                JsonNode value = setting.getValue();
                learner = learner.with(setting.getKey(), value.asString(value.toString()));
            }
        }
        return learner;
    }

    /**
     * Parses a parameter whose value is another learner.
     *
     * @param text as for {@link #parse}
     * @param owner the algorithm that has the parameter, and cannot be its own value
     * @return the inner learner
     */
    public static Learner parseSetting(String text, String owner) {
        String name = Document.shown(text);
        if (name.equalsIgnoreCase(owner)) {
            throw new IllegalArgumentException(name);
        }
        try {
            Learner learner = parse(text);
            if (learner.algorithm.learnsFromBenignRowsOnly()) {
                throw new InputException(name + " cannot learn two classes.");
            }
            return learner;
        } catch (InputException e) {
            // The cause lets a saved model say which plug-in it needs.
            throw new IllegalArgumentException(name, e);
        }
    }

    /** {@return the names of all algorithms on the class path, in alphabetical order} */
    public static List<String> names() {
        return AlgorithmCatalog.INSTALLED.names();
    }

    /** {@return the algorithm's name in lower case} */
    public String name() {
        return settings.owner();
    }

    /** {@return the kind of model} */
    public Algorithm algorithm() {
        return algorithm;
    }

    /** {@return a value for each of the algorithm's parameters} */
    public Settings settings() {
        return settings;
    }

    /**
     * {@return this learner with one setting changed} An unknown name or a value out of range is refused.
     * @param parameter its name, as {@code sluice models} lists it
     * @param value text, or anything that prints as such text
     */
    public Learner with(String parameter, Object value) {
        return new Learner(algorithm, settings.with(parameter, value));
    }

    /**
     * {@return this learner with several settings changed}
     * @param changes new values as text, by parameter name
     */
    public Learner with(Map<String, String> changes) {
        return new Learner(algorithm, settings.with(changes));
    }

    /** {@return this learner for rows whose own weights already weigh the classes} */
    public Learner withoutClassWeights() {
        return settings.asText().containsKey(ClassWeights.POWER.name()) ? with(ClassWeights.POWER.name(), 0) : this;
    }

    /** {@return what does its arithmetic} */
    public Engine engine() {
        return algorithm.engine(settings);
    }

    /**
     * Loads native code. Only needed to keep that out of a fit's time.
     *
     * @param device where the fit will run
     */
    public void start(Device device) {
        VectorApi.require();
        algorithm.start(settings, device);
    }

    /**
     * {@return the rows that this learner, and so its preparation, may learn from}
     * @param train raw or prepared training rows
     */
    public Dataset rowsToLearn(Dataset train) {
        return algorithm.learnsFromBenignRowsOnly() ? BenignRows.of(train, name()) : train;
    }

    /**
     * Fits prepared rows on the CPU. For rows as they were read, use {@code Detector.fit}.
     *
     * @param train prepared training rows
     * @param seed decides every random choice
     * @return the fitted model
     */
    public Model fit(Dataset train, long seed) {
        return fit(train, FitContext.of(seed));
    }

    /**
     * Fits prepared rows. The model knows the classes that have rows here, and no others.
     *
     * @param train prepared training rows; held-out rows are refused
     * @param context the seed, device and monitor of the fit
     * @return the fitted model
     */
    public Model fit(Dataset train, FitContext context) {
        Dataset rows = usable(train, context);
        Classifier classifier =
                PriorClassifier.isEnoughFor(rows.width(), rows.classes().size())
                        ? PriorClassifier.fit(rows)
                        : algorithm.fit(rows, settings, context);
        return new Model(this, rows.schema().featureNames(), rows.classes(), classifier);
    }

    /**
     * Scores several settings of this algorithm from one fit, as {@link Algorithm#predictCandidates} describes. The
     * predicted labels index the classes of {@link #rowsToLearn rowsToLearn(train)}.
     *
     * @param train prepared training rows
     * @param validation prepared rows to predict
     * @param candidates each candidate's settings
     * @param context the seed, device and monitor of the fit
     * @param predictions takes a label for each validation row, and the candidate's index
     */
    public void predictCandidates(
            Dataset train,
            Dataset validation,
            List<Settings> candidates,
            FitContext context,
            ObjIntConsumer<int[]> predictions) {
        Dataset rows = usable(train, context);
        int[] original = rows.classes().stream()
                .mapToInt(rowsToLearn(train).classes()::indexOf)
                .toArray();
        ObjIntConsumer<int[]> relabelled = (labels, candidate) -> {
            int[] translated = new int[labels.length];
            Arrays.setAll(translated, row -> original[labels[row]]);
            predictions.accept(translated, candidate);
        };
        if (PriorClassifier.isEnoughFor(rows.width(), rows.classes().size())) {
            int[] labels = fit(rows, context).probabilities(validation).mostProbable();
            IntStream.range(0, candidates.size()).forEach(candidate -> relabelled.accept(labels, candidate));
        } else {
            algorithm.predictCandidates(rows, validation.dense(), candidates, context, relabelled);
        }
    }

    /**
     * {@return values that are worth searching, as {@link Algorithm#path} gives them}
     * @param parameter the parameter's name
     * @param train prepared training rows
     * @param context the seed, device and monitor of the fit
     */
    public List<String> path(String parameter, Dataset train, FitContext context) {
        return algorithm.path(parameter, usable(train, context), settings, context);
    }

    /** Checks the rows, and numbers the classes present by name, so that classes of other rows have no effect. */
    private Dataset usable(Dataset train, FitContext context) {
        Dataset own = rowsToLearn(train);
        own.requireTrainable();
        Dataset rows = own.dense();
        rows.requireFinite();
        start(context.device());
        if (algorithm.learnsFromBenignRowsOnly()) {
            return rows;
        }
        int[] counts = rows.classCounts();
        List<String> all = rows.classes();
        List<String> present = IntStream.range(0, counts.length)
                .filter(label -> counts[label] > 0)
                .mapToObj(all::get)
                .sorted()
                .toList();
        if (present.equals(all)) {
            return rows;
        }
        int[] renumbered = all.stream().mapToInt(present::indexOf).toArray();
        return rows.withLabels(
                present,
                Arrays.stream(rows.labels()).map(label -> renumbered[label]).toArray());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Learner that && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    /** Its name, and its changed settings as JSON, so that a learner can be another's setting. */
    @Override
    public String toString() {
        Map<String, String> changed = settings.changed();
        return changed.isEmpty() ? name() : name() + " " + Json.MAPPER.valueToTree(changed);
    }
}

package org.sluice.experiments.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Json;
import org.sluice.core.metrics.Metric;
import org.sluice.core.prepare.Preparation;
import org.sluice.experiments.measure.Analysis;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;
import tools.jackson.dataformat.yaml.YAMLWriteFeature;

/**
 * A study with every default written out, under the keys of its YAML. This is what a results folder keeps, so it reads
 * without the study's plug-ins, and whatever keys a later release adds. Immutable.
 */
public final class StudySettings {
    /** The key that only an evaluation has: the checksum of each model file, by its name. */
    public static final String SAVED_MODELS = "saved_models";

    private static final List<String> OF_ROWS = List.of("split", "test_share", "train_share", "cross_validate", "seed");
    private static final List<String> OF_SEARCHES =
            List.of("search", "folds", "shuffle_folds", "objective", "trials", "budget", "halving");

    /** These say how much work there is, or are spelled out by other keys. Any key not listed shapes every model. */
    private static final List<String> OF_NO_MODEL = List.of(
            "datasets",
            "cross_datasets",
            "models",
            "repeats",
            "analyses",
            "refits",
            "no_time_order",
            "save_predictions",
            "rank_by",
            "base_rate",
            "recipe",
            "set",
            "space");

    /** Checksums stand for the files, so files may move. */
    private static final List<String> PLACES = List.of("name", "data", "test", "profile");

    private final ObjectNode json;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public StudySettings(ObjectNode json) {
        this.json = json.deepCopy();
    }

    @JsonValue
    public ObjectNode json() {
        return json.deepCopy();
    }

    public String yaml() {
        return YAMLMapper.builder()
                .disable(YAMLWriteFeature.WRITE_DOC_START_MARKER, YAMLWriteFeature.SPLIT_LINES)
                .build()
                .writeValueAsString(withoutEmpty(json()));
    }

    /** Equal for equal studies. It names their folder, so it must not change for a study that a release could run. */
    public String fingerprint() {
        return UUID.nameUUIDFromBytes(Json.pretty(json).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    public List<String> datasets() {
        return json.path("datasets").findValuesAsString("name");
    }

    /** The names on the leaderboard. */
    public List<String> models() {
        return texts("models").map(Entrant::nameIn).toList();
    }

    /** With the one in time order, unless that is turned off. */
    public List<Analysis<?>> analyses() {
        return Stream.concat(
                        json.path("no_time_order").asBoolean() ? Stream.empty() : Stream.of(Analysis.TIME_ORDER),
                        texts("analyses").<Analysis<?>>map(Analysis::named))
                .toList();
    }

    public String split() {
        return json.path("split").asString();
    }

    public int repeats() {
        return json.path("repeats").asInt();
    }

    public long seed() {
        return json.path("seed").asLong();
    }

    public double trainShare() {
        return json.path("train_share").asDouble();
    }

    public int folds() {
        return json.path("folds").asInt();
    }

    public Metric objective() {
        return Metric.named(json.path("objective").asString(), baseRate());
    }

    public Metric rankBy() {
        return json.hasNonNull("rank_by") ? Metric.named(json.path("rank_by").asString(), baseRate()) : objective();
    }

    /** Those that this study can give. */
    public List<Metric> metrics() {
        return Metric.all(baseRate());
    }

    public @Nullable Double baseRate() {
        return json.hasNonNull("base_rate") ? json.path("base_rate").doubleValue() : null;
    }

    public OptionalDouble maxFalseAlarms() {
        return json.hasNonNull("max_false_alarms")
                ? OptionalDouble.of(json.path("max_false_alarms").doubleValue())
                : OptionalDouble.empty();
    }

    /** Whether it scored saved models, and trained none. */
    public boolean isEvaluation() {
        return json.has(SAVED_MODELS);
    }

    public boolean crossesDatasets() {
        return json.path("cross_datasets").asBoolean();
    }

    public boolean savesPredictions() {
        return json.path("save_predictions").asBoolean();
    }

    public boolean isSearched() {
        return json.hasNonNull("search") || !json.path("space").isEmpty();
    }

    /** Whether equal rows of a dataset stay rows of their own. */
    public boolean keepsDuplicates(String dataset) {
        return dataset(dataset).path("keep_duplicates").asBoolean();
    }

    /** The inputs of each subject on this dataset, as far as they are settings. */
    public Map<String, WorkInputs> workInputs(String dataset) {
        Map<String, WorkInputs> all = new LinkedHashMap<>();
        Map<String, String> rows = given(json, OF_ROWS::contains);
        rows.putAll(given(dataset(dataset), key -> !PLACES.contains(key)));
        rows.remove("classes", "fine");
        if (crossesDatasets()) {
            rows.put("cross_datasets", datasets().stream().sorted().toList().toString());
        }
        all.put(WorkInputs.ROWS, new WorkInputs(rows));
        for (String entry : texts("models").toList()) {
            String model = Entrant.nameIn(entry);
            all.put(model, modelInputs(model, Entrant.algorithmIn(entry)));
            for (Analysis<?> analysis : analyses()) {
                if (!analysis.options().isEmpty()) {
                    all.put(
                            WorkInputs.subject(model, analysis),
                            new WorkInputs(given(json, analysis.options()::contains)));
                }
            }
        }
        return all;
    }

    boolean searches(String setting) {
        return json.path("space").has(setting);
    }

    private WorkInputs modelInputs(String model, String algorithm) {
        Predicate<String> owned = key -> key.startsWith(model + ".") || key.startsWith(Preparation.NAME + ".");
        Map<String, String> space = given(json.path("space"), owned);
        Map<String, String> inputs = given(
                json,
                key -> !OF_ROWS.contains(key)
                        && !OF_NO_MODEL.contains(key)
                        && !(space.isEmpty() && OF_SEARCHES.contains(key)));
        inputs.put("model", algorithm);
        if (!space.isEmpty() && baseRate() != null && !List.of(Metric.values()).contains(objective())) {
            inputs.put("base_rate", json.path("base_rate").asString());
        }
        inputs.putAll(given(json.path("set"), owned));
        space.forEach((key, values) -> inputs.put(key, "searched over " + values));
        return new WorkInputs(inputs);
    }

    private JsonNode dataset(String name) {
        return json.path("datasets").path(datasets().indexOf(name));
    }

    private Stream<String> texts(String key) {
        return json.path(key).valueStream().map(JsonNode::asString);
    }

    /** An option that is off is no input, so a new one leaves stored work alone. */
    private static Map<String, String> given(JsonNode options, Predicate<String> chosen) {
        Map<String, String> given = new TreeMap<>();
        options.forEachEntry((key, value) -> {
            if (chosen.test(key) && !isEmpty(value) && !(value.isBoolean() && !value.asBoolean())) {
                given.put(key, value.isValueNode() ? value.asString() : value.toString());
            }
        });
        return given;
    }

    private static JsonNode withoutEmpty(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.removeIf(StudySettings::isEmpty);
        }
        node.forEach(StudySettings::withoutEmpty);
        return node;
    }

    private static boolean isEmpty(JsonNode value) {
        return value.isNull() || (value.isContainer() && value.isEmpty());
    }
}

package org.sluice.experiments.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.param.Document;
import org.sluice.experiments.measure.Analysis;

/**
 * The settings that one subject's work depends on, by name. A subject is a dataset's {@link #ROWS}, a model, or one
 * model's analysis. Work is kept for as long as its own inputs stay the same.
 */
public record WorkInputs(@JsonValue Map<String, String> values) {
    /** The subject that all work on a dataset rests on. No model can have this name. */
    public static final String ROWS = "_rows";

    /** Those of a model whose predictions were made elsewhere. */
    public static final WorkInputs OUTSIDE = new WorkInputs(Map.of("model", "added predictions"));

    /** By algorithm: the parameters whose default is not what it did before they existed, and the value that is. */
    private static final Map<String, Map<String, String>> BEFORE_THEY_EXISTED = Map.of(
            "canid",
            Map.of("candidates", "0", "sample_rows", "0"),
            "cascade",
            Map.of("last_members", "0", "screen", "0.0"));

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public WorkInputs {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    /** By parameter, the values that say what this algorithm did before it had them. */
    public static Map<String, String> impliedFor(String algorithm) {
        return BEFORE_THEY_EXISTED.getOrDefault(algorithm, Map.of());
    }

    public static String subject(String model, Analysis<?> analysis) {
        return model + "." + analysis.name();
    }

    /** A subject's stored inputs, with the settings that were implied when they were stored. */
    public WorkInputs withImplied(String subject) {
        Map<String, String> more = new TreeMap<>(values);
        impliedFor(values.getOrDefault("model", ""))
                .forEach((parameter, value) -> more.putIfAbsent(subject + "." + parameter, value));
        return new WorkInputs(more);
    }

    WorkInputs withCode(List<PluginFile> code) {
        Map<String, String> more = new TreeMap<>(values);
        if (!code.isEmpty()) {
            more.put(
                    "plug-in jar",
                    code.stream()
                            .map(file -> file.checksum().substring(0, 16))
                            .sorted()
                            .collect(Collectors.joining("+")));
        }
        return new WorkInputs(more);
    }

    /**
     * Each setting that differs from {@code earlier}, with both values in words. One that did not exist then counts as
     * unchanged while it is at its default, so that a release can add a parameter without stranding stored work.
     */
    public Map<String, String> changesSince(WorkInputs earlier, Predicate<String> isAtDefault) {
        Map<String, String> changes = new TreeMap<>();
        Stream.concat(values.keySet().stream(), earlier.values.keySet().stream())
                .filter(name -> !Objects.equals(values.get(name), earlier.values.get(name)))
                .filter(name -> earlier.values.containsKey(name) || !isAtDefault.test(name))
                .forEach(name -> changes.put(
                        name, account(name, earlier.values.getOrDefault(name, ""), values.getOrDefault(name, ""))));
        // Another kind of model differs in everything, which is no help to say.
        return changes.containsKey("model") ? Map.of("model", changes.get("model")) : changes;
    }

    private static String account(String name, String before, String now) {
        String was = before.isEmpty() ? "not set" : Document.shown(before);
        String is = now.isEmpty() ? "not set" : Document.shown(now);
        return was.equals(is) ? name + " has been edited" : name + " was " + was + " and is now " + is;
    }
}

package org.sluice.experiments.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Decimals;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.Provenance;
import org.sluice.core.learn.Learner;
import org.sluice.search.Trial;

/**
 * What a saved model says of itself.
 *
 * @param threshold a flow is flagged when its attack score is above this
 * @param benignFactor in format 1, how many times more probable than benign an attack must be
 */
record ModelDescription(
        String model,
        Map<String, String> settings,
        List<String> features,
        List<String> classes,
        @Nullable String benign,
        Map<String, String> reading,
        float threshold,
        double benignFactor,
        boolean calibrated,
        boolean answersUnknown,
        @Nullable Provenance provenance) {
    private static final List<String> OF_READING = List.of("label", "classes", "profile", "flow_meter");
    private static final int TOPIC_WIDTH = 14;

    static ModelDescription of(Detector detector) {
        Learner learner = detector.model().learner();
        Map<String, String> reading = new TreeMap<>(detector.input().origin());
        reading.keySet().retainAll(OF_READING);
        return new ModelDescription(
                learner.name(),
                learner.settings().asText(),
                detector.input().featureNames(),
                detector.model().classes(),
                detector.input().benign(),
                reading,
                detector.rule().threshold(),
                detector.rule().benignFactor(),
                !detector.calibration().isNone(),
                detector.novelty().isPresent() || learner.algorithm().learnsFromBenignRowsOnly(),
                detector.provenance().orElse(null));
    }

    String text() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Model", model);
        facts.put(
                "Made by",
                provenance == null
                        ? "There is no record of its version, seed, data or rows. Files of format 1 have none."
                        : "Sluice " + provenance.version() + " (" + provenance.madeBy() + "), seed "
                                + provenance.seed());
        facts.put("Settings", listed(settings));
        if (provenance != null) {
            facts.put("Preparation", listed(provenance.preparation()));
            facts.put("Searched", String.join(", ", provenance.searched()));
        }
        facts.put("Reading", listed(reading));
        facts.put("Columns", features.size() + ": " + String.join(", ", features));
        facts.put(
                "Classes",
                classes.stream()
                        .map(name -> name.equals(benign) ? name + " (benign)" : name)
                        .collect(Collectors.joining(", ")));
        facts.put("Decision", decision());
        facts.put("Unknown", answersUnknown ? "a possible answer" : "never the answer");
        facts.put("Calibrated", calibrated ? "yes" : "no");
        return facts.entrySet().stream()
                        .filter(fact -> !fact.getValue().isEmpty())
                        .map(fact -> StringUtils.rightPad(fact.getKey(), TOPIC_WIDTH)
                                + TextTable.printable(fact.getValue())
                                + System.lineSeparator())
                        .collect(Collectors.joining())
                + (provenance == null
                        ? ""
                        : System.lineSeparator()
                                + files(provenance)
                                + System.lineSeparator()
                                + rows(provenance.rows()));
    }

    /** Each class's rows, from the data to the learner. */
    static String rows(Provenance.Rows rows) {
        Map<String, Map<String, Integer>> columns = new LinkedHashMap<>();
        columns.put("rows in the data", rows.inData());
        columns.put("training rows", rows.training());
        columns.put("of those, only set the rule", rows.forRule());
        columns.put("fitted on", rows.fitted());
        columns.values().removeIf(Map::isEmpty);
        TextTable table = new TextTable(
                1, Stream.concat(Stream.of("class"), columns.keySet().stream()).toList());
        BiConsumer<String, ToLongFunction<Map<String, Integer>>> line = (name, count) -> table.add(Stream.concat(
                        Stream.of(name),
                        columns.values().stream().map(sizes -> TextTable.number((double) count.applyAsLong(sizes), 0)))
                .toList());
        columns.values().stream()
                .flatMap(sizes -> sizes.keySet().stream())
                .distinct()
                .forEach(name -> line.accept(name, sizes -> sizes.getOrDefault(name, 0)));
        line.accept(
                "(all)",
                sizes -> sizes.values().stream().mapToLong(size -> size).sum());
        return table.toString();
    }

    private static String files(Provenance provenance) {
        if (provenance.files().isEmpty()) {
            return "Its rows came from Java, which did not name their files." + System.lineSeparator();
        }
        TextTable table = new TextTable(2, List.of("file", "SHA-256", "flows"));
        provenance
                .files()
                .forEach(file ->
                        table.add(List.of(file.name(), file.sha256(), TextTable.number((double) file.flows(), 0))));
        return table.toString();
    }

    private String decision() {
        Double limit = provenance == null ? null : provenance.maxFalseAlarms();
        if (benignFactor > 1) {
            return "flags a flow where an attack is " + benignFactor + " times as probable as benign";
        } else if (limit == null && threshold == 0) {
            return "the most probable class, with no limit on false alarms";
        }
        return "flags a flow whose attack_score is above " + threshold
                + (limit == null ? "" : ", for at most " + Decimals.plain(limit) + " of benign flows on average");
    }

    private static String listed(Map<String, String> values) {
        Map<String, String> given = new LinkedHashMap<>(values);
        given.values().removeIf(String::isEmpty);
        return new Trial(given).shown();
    }
}

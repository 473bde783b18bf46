package org.sluice.experiments.results;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.experiments.study.Study;
import org.sluice.search.Journal;

/** Where each part of a study lies. The journal is the record; every other file can be rebuilt from it, models aside. */
public record ResultsFolder(Path path) {
    private static final int FORMAT = 1;
    private static final String STUDY = "study";
    private static final String DATA = "data";
    private static final List<String> OUTPUTS =
            List.of("results.csv", "per-class.csv", "run.json", "report.html", "models", "search", "journal");

    private record StudyRecord(int format, Study study, Map<String, String> versions) {}

    /** The same resolved study always gets the same folder, so that it resumes, and any other study another. */
    public static ResultsFolder namedAfter(Study study) {
        String fingerprint = UUID.nameUUIDFromBytes(Json.pretty(study).getBytes(StandardCharsets.UTF_8))
                .toString()
                .substring(0, 8);
        return new ResultsFolder(Path.of("results", study.datasets.get(0).name + "-" + fingerprint));
    }

    /** The files and folders that a study writes here. */
    public List<Path> outputs() {
        return Stream.concat(OUTPUTS.stream().map(path::resolve), Stream.of(resolvedStudyFile()))
                .toList();
    }

    public Path resolvedStudyFile() {
        return path.resolve("resolved-study.yaml");
    }

    public Path journalFolder() {
        return path.resolve("journal");
    }

    public Path lockFile() {
        return path.resolve(".lock");
    }

    public Path modelFile(Study study, String dataset, String model) {
        Path models = path.resolve("models");
        return (study.datasets.size() > 1 ? models.resolve(dataset) : models).resolve(model + ".sluice");
    }

    public Optional<Study> study() {
        return journal()
                .find(STUDY, com.fasterxml.jackson.databind.JsonNode.class)
                .map(record -> {
                    if (record.path("format").intValue() > FORMAT) {
                        throw new InputException(path + " was written by a newer Sluice. Upgrade to open it.");
                    }
                    return journal().find(STUDY, StudyRecord.class).orElseThrow().study;
                });
    }

    public void recordStudy(Study study) {
        if (!journal().has(STUDY)) {
            journal().record(STUDY, new StudyRecord(FORMAT, study, Versions.current()));
        }
    }

    /** The versions that the study began with. */
    public Map<String, String> versions() {
        return journal().find(STUDY, StudyRecord.class).orElseThrow().versions;
    }

    public Optional<DataRecord> data(String dataset) {
        return ofDataset(dataset).find(DATA, DataRecord.class);
    }

    public void recordData(DataRecord data) {
        if (!ofDataset(data.name()).has(DATA)) {
            ofDataset(data.name()).record(DATA, data);
        }
    }

    /** Holds a {@link FitRecord} under the name of each model that has finished this repeat. */
    public Journal fits(String dataset, int repeat) {
        return ofDataset(dataset).section("repeat-" + repeat);
    }

    public Journal search(String dataset, int repeat, String model) {
        return fits(dataset, repeat).section("search-" + model);
    }

    /** Whether any fit, of a search or final, has been recorded. */
    public boolean hasFinishedWork() {
        try (Stream<Path> files = Files.walk(journalFolder())) {
            return files.map(journalFolder()::relativize)
                    .anyMatch(file -> file.getNameCount() > 3 && file.toString().endsWith(".json"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Journal journal() {
        return new Journal(journalFolder());
    }

    private Journal ofDataset(String dataset) {
        return journal().section("datasets").section(dataset);
    }
}

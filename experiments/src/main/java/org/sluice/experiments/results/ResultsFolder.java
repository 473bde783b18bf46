package org.sluice.experiments.results;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.learn.Learner;
import org.sluice.experiments.study.Study;
import org.sluice.search.Journal;

/** Where each part of a study lies. The journal is the record; every other file can be rebuilt from it, models aside. */
public record ResultsFolder(Path path) {
    private static final int FORMAT = 1;
    private static final String STUDY = "study";
    private static final String DATA = "data";
    private static final String ADDENDUM = "addendum";
    private static final String EXPORTS = "exports";
    private static final Pattern EXPORT =
            Pattern.compile("(tables|figures)/([^./\\\\][^/\\\\]*/)?[^/\\\\]+\\.(csv|md|tex|svg)");
    private static final List<String> SUMMARIES =
            List.of("results.csv", "per-class.csv", "run.json", "report.html", "resolved-study.yaml");

    private record StudyRecord(int format, Study study, Map<String, String> versions) {}

    /** The same resolved study always gets the same folder, so that it resumes, and any other study another. */
    public static ResultsFolder namedAfter(Study study) {
        String fingerprint = UUID.nameUUIDFromBytes(Json.pretty(study).getBytes(StandardCharsets.UTF_8))
                .toString()
                .substring(0, 8);
        return new ResultsFolder(Path.of("results", study.datasets.get(0).name + "-" + fingerprint));
    }

    /** What a study writes here, the journal last. Files are named one by one: users keep their own in the same folders. */
    public List<Path> outputs() {
        List<Path> outputs =
                new ArrayList<>(SUMMARIES.stream().map(path::resolve).toList());
        Set<String> models = new TreeSet<>(Learner.names());
        List<Path> modelFolders = new ArrayList<>(List.of(path.resolve("models")));
        for (String dataset : names(journal().section("datasets"))) {
            modelFolders.add(path.resolve("models").resolve(dataset));
            names(fits(dataset, 1)).stream()
                    .filter(name -> name.endsWith(".json"))
                    .forEach(name -> models.add(name.substring(0, name.lastIndexOf('.'))));
        }
        for (String model : models) {
            modelFolders.forEach(folder -> outputs.add(folder.resolve(model + ".sluice")));
            outputs.add(path.resolve("search").resolve(model + ".csv"));
        }
        exports().forEach(file -> outputs.add(path.resolve(file)));
        if (journal().has(STUDY)) {
            outputs.add(journalFolder());
        }
        return outputs;
    }

    /** Notes that these tables and figures are Sluice's, before they are written. Refuses to take over another file. */
    public void claimExports(Collection<String> files) {
        Set<String> own = new TreeSet<>(exports());
        files.stream()
                .filter(file -> !own.contains(file))
                .map(path::resolve)
                .filter(Files::exists)
                .findFirst()
                .ifPresent(file -> {
                    throw new InputException(
                            file
                                    + " is not from this study. Move it, then run the same command again. Finished work is kept.");
                });
        if (own.addAll(files)) {
            journal().record(EXPORTS, own);
        }
    }

    public Optional<Addendum> addendum() {
        return journal().find(ADDENDUM, Addendum.class);
    }

    public void recordAddendum(Addendum addendum) {
        journal().record(ADDENDUM, addendum);
    }

    Path resolvedStudyFile() {
        return path.resolve("resolved-study.yaml");
    }

    public Path reportFile() {
        return path.resolve("report.html");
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
        return journal().find(STUDY, JsonNode.class).map(record -> {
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

    private List<String> exports() {
        return journal().find(EXPORTS, String[].class).stream()
                .flatMap(Arrays::stream)
                .filter(EXPORT.asMatchPredicate())
                .toList();
    }

    private static List<String> names(Journal section) {
        String[] names = section.folder().toFile().list();
        return names == null ? List.of() : List.of(names);
    }

    private Journal journal() {
        return new Journal(journalFolder());
    }

    private Journal ofDataset(String dataset) {
        return journal().section("datasets").section(dataset);
    }
}

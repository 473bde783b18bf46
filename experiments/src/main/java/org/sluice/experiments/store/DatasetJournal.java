package org.sluice.experiments.store;

import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.search.Journal;

/** The work on one dataset, and what it was done with. */
public final class DatasetJournal {
    static final String DATA = "data";
    static final String INPUTS = "inputs";

    /** No model can have this name. */
    static final String CASES = "_cases";

    private final ResultsFolder folder;
    private final String name;
    private final Journal journal;

    record Inputs(Map<String, WorkInputs> subjects) {}

    DatasetJournal(ResultsFolder folder, String name) {
        this.folder = folder;
        this.name = name;
        journal = folder.datasetsJournal().section(name);
    }

    public Optional<DataRecord> data() {
        return journal.find(DATA, DataRecord.class);
    }

    public void recordData(DataRecord data) {
        journal.record(DATA, data);
    }

    /** The inputs of every subject that a study in this folder has had, also of those that it now leaves out. */
    public Map<String, WorkInputs> inputs() {
        Map<String, WorkInputs> stored = new LinkedHashMap<>(
                folder.find(journal, INPUTS, Inputs.class).map(Inputs::subjects).orElse(Map.of()));
        stored.replaceAll((subject, inputs) -> inputs.withImplied(subject));
        return stored;
    }

    /** Adds to the inputs, or replaces those of the same subjects. */
    public void recordInputs(Map<String, WorkInputs> subjects) {
        Map<String, WorkInputs> all = new LinkedHashMap<>(inputs());
        all.putAll(subjects);
        if (!all.equals(inputs())) {
            journal.record(INPUTS, new Inputs(all));
        }
    }

    /** Empty until the repeat's rows have been drawn. */
    public List<CaseRecord> cases(int repeat) {
        return folder.find(journal.section("repeat-" + repeat), CASES, CaseRecord[].class)
                .map(List::of)
                .orElse(List.of());
    }

    public void recordCases(int repeat, List<CaseRecord> cases) {
        if (!cases.equals(cases(repeat))) {
            journal.section("repeat-" + repeat).record(CASES, cases);
        }
    }

    /** Whether any of a subject's fits, of a search or final, has been recorded. */
    public boolean hasWork(String subject) {
        File root = journal.folder().toFile();
        return root.isDirectory()
                && FileUtils.listFiles(root, new String[] {"json"}, true).stream()
                        .filter(file -> !file.getName().equals(CASES + ".json")
                                && !file.getName().endsWith(CaseJournal.FAILURE + ".json"))
                        .anyMatch(file -> belongs(file.toPath(), journal.folder(), subject));
    }

    /** Removes a subject's work with its models and predictions, and for a model its analyses. */
    public void discard(String subject) {
        Set<Path> models = inputs().keySet().stream()
                .filter(model -> subject.equals(WorkInputs.ROWS) || subject.equals(model))
                .map(model -> folder.modelFile(name, model))
                .collect(Collectors.toSet());
        Path predictions = folder.predictionsFolder().resolve(name);
        folder.files()
                .remove(file -> models.contains(file)
                        || belongs(file, predictions, subject)
                        || (belongs(file, journal.folder(), subject) && !file.endsWith(CASES + ".json")));
        // Last, so that work which a kill leaves behind is never taken for that of other rows.
        folder.files().remove(file -> belongs(file, journal.folder(), subject));
    }

    /** Removes the dataset from the folder. */
    public void forget() {
        folder.files().remove(file -> file.startsWith(journal.folder()));
    }

    private static boolean belongs(Path file, Path dataset, String subject) {
        return file.startsWith(dataset)
                && dataset.relativize(file).toString().startsWith("repeat-")
                && (subject.equals(WorkInputs.ROWS)
                        || (String.valueOf(file.getFileName()).startsWith(subject + ".") && !inSearch(file))
                        || Objects.requireNonNull(file.getParent()).endsWith(CaseJournal.SEARCH + subject));
    }

    private static boolean inSearch(Path file) {
        return String.valueOf(Objects.requireNonNull(file.getParent()).getFileName())
                .startsWith(CaseJournal.SEARCH);
    }
}

package org.sluice.experiments.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.experiments.store.CaseKey;
import org.sluice.experiments.store.CaseRecord;
import org.sluice.experiments.store.DataRecord;
import org.sluice.experiments.store.DatasetJournal;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.search.Shard;

/**
 * Lets a study into a folder. Making one reads every dataset and checks that the work can start, and changes nothing.
 * Only {@link #commit} removes earlier work, and only what the user asked to have replaced.
 */
public final class Admission {
    private static final int MOST_CHANGES_SHOWN = 5;

    private final StudySpec study;
    private final Execution execution;
    private final List<DataRecord> data = new ArrayList<>();
    private final Map<Unit, List<CaseRecord>> cases = new LinkedHashMap<>();
    private final Map<String, Change> inCases = new HashMap<>();

    public Admission(StudySpec study, ResultsFolder folder, StudyRows rows, Execution execution) {
        this.study = study;
        this.execution = execution;
        requireAllowed(study, folder, execution);
        List<DatasetSpec> datasets = study.rows().datasets();
        // Backwards, so that the rows that are needed first are still at hand.
        for (int i = datasets.size() - 1; i >= 0; i--) {
            String dataset = datasets.get(i).name();
            data.add(rows.of(dataset).record());
            for (int repeat = study.rows().repeats(); repeat >= 1; repeat--) {
                boolean compared =
                        keepsWork() && !folder.dataset(dataset).cases(repeat).isEmpty();
                if (compared || repeat == 1) {
                    List<OpenCase> open = rows.cases(dataset, repeat);
                    List<CaseRecord> records =
                            open.stream().map(OpenCase::record).toList();
                    cases.put(new Unit(Phase.PREPARE, dataset, repeat, "", Shard.ALL), records);
                    if (compared) {
                        Change.inCases(folder, open.stream().map(OpenCase::rows).toList(), records)
                                .ifPresent(change -> inCases.put(dataset, change));
                    }
                    if (repeat == 1 && !(compared && execution.replacing() == Execution.Replacing.NOTHING)) {
                        open.getFirst().requireWorkable();
                    }
                }
            }
        }
    }

    /** Refuses changed settings that the user has not asked to have replaced. It needs no data. */
    public static void requireAllowed(StudySpec study, ResultsFolder folder, Execution execution) {
        if (execution.replacing() != Execution.Replacing.ALL
                && folder.study()
                        .filter(record -> record.study().isEvaluation())
                        .isPresent()) {
            throw new InputException(
                    folder.path() + " holds an evaluation of saved models. Choose another --out, or pass --overwrite.");
        }
        if (execution.replacing() != Execution.Replacing.NOTHING) {
            return;
        }
        List<String> earlier =
                folder.study().map(record -> record.study().datasets()).orElse(List.of());
        List<String> now = study.settings().datasets();
        List<Change> changes = new ArrayList<>(Change.inSettings(study, folder));
        if (Collections.disjoint(now, folder.datasets())) {
            earlier.forEach(dataset -> changes.add(new Change(
                    dataset,
                    WorkInputs.ROWS,
                    Set.of("data"),
                    "the data was " + String.join(", ", earlier) + " and is now " + String.join(", ", now))));
        }
        refuse(changes, folder, execution);
    }

    /** Records the study. The caller holds the folder's lock; {@code spared} files outlast {@code --overwrite}. */
    public void commit(ResultsFolder folder, Predicate<Path> spared) {
        folder.files().protect(study.inputs());
        List<Change> changes = new ArrayList<>();
        if (keepsWork()) {
            requireAllowed(study, folder, execution);
            for (DataRecord record : data) {
                Change.inData(folder, record)
                        .or(() -> Optional.ofNullable(inCases.get(record.name())))
                        .ifPresent(changes::add);
            }
            refuse(changes, folder, execution);
            changes.addAll(Change.inSettings(study, folder));
        }
        folder.upgrade();
        List<String> left = keepsWork()
                ? folder.datasets().stream()
                        .filter(name -> folder.dataset(name).hasWork(WorkInputs.ROWS))
                        .toList()
                : List.of();
        boolean several = Stream.concat(left.stream(), study.settings().datasets().stream())
                        .distinct()
                        .count()
                > 1;
        outputs(folder, several).forEach(folder.files()::requireReplaceable);

        if (keepsWork()) {
            changes.forEach(change -> discard(folder, change));
            folder.datasets().stream()
                    .filter(name ->
                            !left.contains(name) && !study.settings().datasets().contains(name))
                    .forEach(name -> folder.dataset(name).forget());
            if (several && folder.datasets().size() == 1) {
                moveModels(folder, folder.datasets().getFirst());
            }
        } else {
            folder.clear(spared);
        }
        record(folder);
    }

    private boolean keepsWork() {
        return execution.replacing() != Execution.Replacing.ALL;
    }

    private void record(ResultsFolder folder) {
        folder.recordStudy(study.settings(), study.plugins());
        for (DataRecord record : data) {
            DatasetJournal journal = folder.dataset(record.name());
            if (journal.data()
                    .filter(earlier -> record.changeSince(earlier).isEmpty())
                    .isEmpty()) {
                journal.recordData(record);
            }
            journal.recordInputs(study.workInputs(record.name()));
        }
        cases.forEach((unit, records) -> folder.dataset(unit.dataset()).recordCases(unit.repeat(), records));
    }

    private void discard(ResultsFolder folder, Change change) {
        if (change.voidsWork(folder)) {
            execution
                    .monitor()
                    .note("Replacing " + (change.subject().equals(WorkInputs.ROWS) ? "all work" : change.subject())
                            + " on " + change.dataset() + ": " + change.account() + ".");
        }
        folder.recordReported(false);
        folder.dataset(change.dataset()).discard(change.subject());
    }

    /** The files that are certain to be written, so that one in the way is found before hours of work. */
    private Stream<Path> outputs(ResultsFolder folder, boolean severalDatasets) {
        List<Path> files = new ArrayList<>(
                ResultsFolder.SUMMARIES.stream().map(folder::file).toList());
        files.add(folder.journal().file("study"));
        for (Entrant entrant : study.entrants()) {
            entrant.search().ifPresent(any -> files.add(folder.searchFile(entrant.name())));
            cases.forEach((unit, records) -> {
                CaseKey key = new CaseKey(
                        unit.dataset(), unit.repeat(), records.getFirst().name());
                if (execution.replacing() != Execution.Replacing.NOTHING
                        || !folder.ofCase(key).has(entrant.name())) {
                    files.add(folder.modelFile(key.dataset(), entrant.name(), severalDatasets));
                    if (study.savesPredictions()) {
                        files.add(folder.predictionsFile(key, entrant.name()));
                    }
                }
            });
        }
        return files.stream();
    }

    private void moveModels(ResultsFolder folder, String dataset) {
        for (String model : folder.dataset(dataset).inputs().keySet()) {
            Path file = folder.modelFile(dataset, model, false);
            if (Files.exists(file) && folder.files().isRecorded(file)) {
                folder.files().write(folder.modelFile(dataset, model, true), out -> Files.copy(file, out));
                folder.files().remove(file::equals);
                execution
                        .monitor()
                        .note("With a second dataset, the models of " + dataset + " move to models/" + dataset + "/.");
            }
        }
    }

    /** A shard cannot tell a study that failed from one whose other shards are still at their first fits. */
    private static void refuse(List<Change> changes, ResultsFolder folder, Execution execution) {
        List<Change> binding = changes.stream()
                .filter(change -> execution.replacing() == Execution.Replacing.NOTHING
                        && (!execution.shard().equals(Shard.ALL) || change.voidsWork(folder)))
                .toList();
        if (!binding.isEmpty()) {
            String names = binding.stream()
                    .flatMap(change -> change.settings().stream())
                    .distinct()
                    .limit(MOST_CHANGES_SHOWN)
                    .collect(Collectors.joining(", "));
            throw new InputException(folder.path() + " holds "
                    + (names.isEmpty() ? "work on other rows" : "a study with other settings (" + names + ")") + ": "
                    + binding.stream()
                            .map(Change::account)
                            .distinct()
                            .limit(MOST_CHANGES_SHOWN)
                            .collect(Collectors.joining("; "))
                    + ". It is left as it was. Choose another --out, or pass --replace-changed to redo the work that this affects,"
                    + " or --overwrite to start afresh.");
        }
    }
}

package org.sluice.experiments.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.core.detect.Detector;
import org.sluice.core.device.Device;
import org.sluice.experiments.protocol.Case;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.experiments.store.CaseKey;
import org.sluice.experiments.store.CaseRecord;
import org.sluice.experiments.store.DataRecord;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.store.ResultsFolder;

/**
 * A difference between a study and what its folder recorded, which voids one subject's work on one dataset.
 *
 * @param settings the names of those that differ, if any do
 * @param account the difference in words
 */
public record Change(String dataset, String subject, Set<String> settings, String account) {
    /** Needs no data, so a cluster's login node can ask. */
    public static List<Change> inSettings(StudySpec study, ResultsFolder folder) {
        List<Change> changes = new ArrayList<>();
        for (DatasetSpec dataset : study.rows().datasets()) {
            Map<String, WorkInputs> stored = folder.dataset(dataset.name()).inputs();
            study.workInputs(dataset.name()).forEach((subject, inputs) -> {
                Map<String, String> differences =
                        inputs.changesSince(stored.getOrDefault(subject, inputs), study::isAtDefault);
                if (!differences.isEmpty()) {
                    String account = differences.entrySet().stream()
                            .map(entry -> (subject.equals(WorkInputs.ROWS)
                                                    || entry.getKey().contains(".")
                                            ? ""
                                            : "for " + subject + ", ")
                                    + entry.getValue())
                            .collect(Collectors.joining("; "));
                    changes.add(new Change(dataset.name(), subject, differences.keySet(), account));
                }
            });
        }
        return changes;
    }

    public static Optional<Change> inData(ResultsFolder folder, DataRecord data) {
        return folder.dataset(data.name())
                .data()
                .flatMap(data::changeSince)
                .map(account -> ofRows(data.name(), account));
    }

    /** Compares a repeat's cases, whose records are given, with those in the journal. New cases change nothing. */
    public static Optional<Change> inCases(ResultsFolder folder, List<CaseRows> cases, List<CaseRecord> records) {
        CaseKey key = cases.getFirst().key();
        boolean same = folder.dataset(key.dataset()).cases(key.repeat()).stream()
                .allMatch(stored -> stored.train() == null
                        ? bearsOut(folder, cases.getFirst())
                        : records.stream().anyMatch(stored::hasRowsOf));
        return same
                ? Optional.empty()
                : Optional.of(
                        ofRows(
                                key.dataset(),
                                "repeat " + key.repeat() + " of " + key.dataset()
                                        + " now has other rows, since its protocol, or Sluice, divides or reads them differently"));
    }

    public boolean affects(Unit unit) {
        return dataset.equals(unit.dataset())
                && (unit.phase() == Phase.PREPARE
                        || subject.equals(WorkInputs.ROWS)
                        || (subject + ".").startsWith(unit.model() + "."));
    }

    /** Whether some work that the folder holds would be lost. */
    public boolean voidsWork(ResultsFolder folder) {
        return folder.dataset(dataset).hasWork(subject);
    }

    private static Change ofRows(String dataset, String account) {
        return new Change(dataset, WorkInputs.ROWS, Set.of(), account);
    }

    /** Format 1 kept no fingerprints. Its fits must have had as many rows, and a saved model must score as it did. */
    private static boolean bearsOut(ResultsFolder folder, CaseRows rows) {
        CaseKey key = rows.key();
        Dataset test = rows.split().test();
        List<FitRecord> fits = folder.dataset(key.dataset()).inputs().keySet().stream()
                .filter(subject -> !subject.contains("."))
                .flatMap(model -> folder.ofCase(key).fit(model).stream())
                .toList();
        return key.name().equals(Case.MAIN)
                && fits.stream()
                        .allMatch(fit ->
                                fit.trainRows().equals(rows.split().train().classSizes())
                                        && fit.test().rows().total() == test.rows())
                && fits.stream()
                        .filter(fit -> key.repeat() == 1 && fit.device().equals(Device.CPU.toString()))
                        .flatMap(fit -> scoresAsRecorded(folder, fit, test).stream())
                        .findFirst()
                        .orElse(true);
    }

    private static Optional<Boolean> scoresAsRecorded(ResultsFolder folder, FitRecord fit, Dataset test) {
        Path file = folder.modelFile(
                fit.dataset(),
                fit.model(),
                folder.requireStudy().study().datasets().size() > 1);
        try {
            return Optional.of(Arrays.deepEquals(
                    Detector.load(file).evaluate(test).counts(),
                    fit.test().rows().counts()));
        } catch (InputException unusable) {
            return Optional.empty();
        }
    }
}

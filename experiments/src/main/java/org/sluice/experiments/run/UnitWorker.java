package org.sluice.experiments.run;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.store.CaseRecord;
import org.sluice.experiments.store.DatasetJournal;
import org.sluice.experiments.store.Failure;
import org.sluice.experiments.store.ResultsFolder;

/** Does searches and fits in a folder that has admitted their study, and goes on past one that fails. */
public record UnitWorker(StudySpec study, ResultsFolder folder, StudyRows rows, Execution execution) {
    /** Does what is missing of these units, a repeat at a time. Final fits run one by one, so that their times compare. */
    public Map<Unit, Failure> run(List<Unit> units) {
        Map<Unit, Failure> failures = Collections.synchronizedMap(new LinkedHashMap<>());
        Map<List<Object>, List<Unit>> byRepeat = units.stream()
                .filter(unit -> !unit.isDone(study.settings(), folder))
                .collect(Collectors.groupingBy(
                        unit -> List.of(unit.dataset(), unit.repeat()), LinkedHashMap::new, Collectors.toList()));
        try (Monitor.Task progress = execution
                .monitor()
                .task("Study", byRepeat.values().stream().mapToInt(List::size).sum())) {
            for (List<Unit> group : byRepeat.values()) {
                List<OpenCase> cases =
                        open(group.getFirst().dataset(), group.getFirst().repeat());
                List<CaseRows> guests = cases.stream()
                        .filter(on -> on.record().borrowsFits())
                        .map(OpenCase::rows)
                        .toList();
                List<OpenCase> fitted = cases.subList(0, cases.size() - guests.size());
                for (OpenCase on : fitted) {
                    Map<String, ModelWork> work = new ConcurrentHashMap<>();
                    boolean first = group.getFirst().repeat() == 1 && on.equals(cases.getFirst());
                    Consumer<Unit> perform = unit -> {
                        progress.status(unit.toString());
                        work.computeIfAbsent(
                                        unit.model(),
                                        model -> new ModelWork(
                                                study, folder, execution, on, guests, study.entrant(model), first))
                                .perform(unit)
                                .forEach(failure -> failures.putIfAbsent(unit, failure));
                    };
                    searchBesideGpus(group, perform);
                    for (Unit unit : group) {
                        perform.accept(unit);
                        progress.advance(on.equals(fitted.getLast()) ? 1 : 0);
                    }
                }
            }
        }
        return failures;
    }

    /** Files and plug-ins can change between a study's admission and its work, as while a job is queued. */
    private List<OpenCase> open(String dataset, int repeat) {
        List<OpenCase> cases = rows.cases(dataset, repeat);
        List<CaseRecord> records = cases.stream().map(OpenCase::record).toList();
        DatasetJournal journal = folder.dataset(dataset);
        List<Change> changes = Stream.of(
                        Change.inSettings(study, folder),
                        Change.inData(folder, rows.of(dataset).record()).stream()
                                .toList(),
                        Change.inCases(
                                        folder,
                                        cases.stream().map(OpenCase::rows).toList(),
                                        records)
                                .stream()
                                .toList())
                .flatMap(List::stream)
                .toList();
        if (!changes.isEmpty()) {
            throw new InputException("The study has changed since it began in " + folder.path() + ": "
                    + changes.getFirst().account() + ". Give the command again.");
        }
        journal.recordCases(repeat, records);
        return cases;
    }

    /** Where some models search on GPUs, the others search on the CPU meanwhile. */
    private void searchBesideGpus(List<Unit> units, Consumer<Unit> perform) {
        List<List<Unit>> lanes = List.copyOf(units.stream()
                .filter(unit -> unit.phase() == Phase.SEARCH)
                .collect(Collectors.groupingBy(unit -> execution
                                .placement()
                                .gpuSlots(study.entrant(unit.model()).learner().engine(), 0)
                        > 0))
                .values());
        if (lanes.size() == 2) {
            Parallel.forEach(2, lane -> lanes.get(lane).forEach(perform));
        }
    }
}

package org.sluice.experiments.study;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.sluice.core.Monitor;
import org.sluice.experiments.report.Outputs;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.run.Admission;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.run.Phase;
import org.sluice.experiments.run.StudyRows;
import org.sluice.experiments.run.Unit;
import org.sluice.experiments.run.UnitWorker;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.experiments.store.Failure;
import org.sluice.experiments.store.FolderLock;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.search.Shard;

/** Runs a study in this process, doing only the units that its folder lacks. */
public final class StudyRunner {
    private StudyRunner() {}

    /**
     * Runs, resumes or extends the whole study, and writes its outputs into {@code out}. A model that fails is named on
     * standard error and in {@link Results#failures()}; if no model is left, the failure is thrown.
     *
     * @param study the data, models and settings
     * @param out the results folder
     * @return the study's results
     */
    public static Results run(Study study, Path out) {
        Results results = run(study, Execution.into(out)).orElseThrow();
        results.failures().forEach(failure -> System.err.println(failure.account()));
        return results;
    }

    /**
     * Runs the execution's shard. If that is the whole study, writes the outputs and returns the results.
     *
     * @param study the data, models and settings
     * @param execution the folder, shard, devices and monitor
     * @return the results; empty after one shard of several
     */
    public static Optional<Results> run(Study study, Execution execution) {
        StudySpec spec = FormerDefaults.check(study, execution);
        Monitor monitor = execution.monitor();
        for (Entrant entrant : spec.entrants()) {
            execution.placement().check(entrant.name(), entrant.learner().engine());
            if (study.search != null && entrant.search().isEmpty()) {
                monitor.note(nothingToSearch(entrant));
            }
        }
        StudyRows rows = new StudyRows(spec, monitor);
        Admission admission = new Admission(spec, new ResultsFolder(execution.folderOf(spec)), rows, execution);
        // Another process may have written here before the lock was ours, so nothing that was read of the folder is
        // kept.
        ResultsFolder folder = new ResultsFolder(execution.folderOf(spec));
        try (FolderLock lock = FolderLock.take(folder, execution.shard())) {
            lock.inTurn(() -> admission.commit(folder, file -> false));
            List<Unit> units = Unit.of(spec, 1, execution.shard());
            noteKeptWork(spec, folder, units, monitor);
            Map<Unit, Failure> failures = new UnitWorker(spec, folder, rows, execution).run(units);
            if (execution.shard().equals(Shard.ALL)) {
                Results results = Results.load(folder);
                Outputs.write(results, monitor);
                return Optional.of(results);
            } else if (!failures.isEmpty()) {
                throw Failure.thrown(failures.entrySet().stream()
                        .map(unit -> unit.getValue().in("The " + unit.getKey()))
                        .toList());
            }
            return Optional.empty();
        }
    }

    private static void noteKeptWork(StudySpec spec, ResultsFolder folder, List<Unit> units, Monitor monitor) {
        long kept = units.stream()
                .filter(unit -> unit.phase() == Phase.FIT && unit.isDone(spec.settings(), folder))
                .count();
        if (kept > 0) {
            monitor.note(kept + " finished fits were found in " + folder.path() + " and kept.");
        }
        List<String> others = folder.datasets().stream()
                .flatMap(dataset -> !spec.settings().datasets().contains(dataset)
                        ? Stream.of("dataset " + dataset)
                        : folder.dataset(dataset).inputs().entrySet().stream()
                                .filter(subject -> subject.getValue().values().containsKey("model")
                                        && !subject.getValue().equals(WorkInputs.OUTSIDE))
                                .map(Map.Entry::getKey)
                                .filter(model -> !spec.settings().models().contains(model)
                                        && folder.dataset(dataset).hasWork(model)))
                .distinct()
                .toList();
        if (!others.isEmpty()) {
            monitor.note("This study leaves out " + String.join(", ", others)
                    + ". Their work is kept, and returns when a study names them.");
        }
    }

    static String nothingToSearch(Entrant entrant) {
        return entrant.name() + " has nothing to search: its default space is pinned or empty. Give --space.";
    }
}

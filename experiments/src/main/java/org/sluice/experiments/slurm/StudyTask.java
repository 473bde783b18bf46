package org.sluice.experiments.slurm;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.experiments.run.Admission;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.run.Phase;
import org.sluice.experiments.run.StudyRows;
import org.sluice.experiments.run.Unit;
import org.sluice.experiments.run.UnitWorker;
import org.sluice.experiments.run.Workload;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.store.Failure;
import org.sluice.experiments.store.FolderLock;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.study.StudyPlan;

/** What a task does in one of the plan's studies. It keeps the rows from one unit to the next. */
final class StudyTask {
    private final ClusterStudy study;
    private final StudySpec spec;
    private final ResultsFolder folder;
    private final Execution execution;
    private final StudyRows staged;

    StudyTask(ClusterStudy study, Execution execution) {
        this.study = study;
        spec = study.spec();
        folder = study.folder();
        this.execution = execution.in(folder.path());
        staged = new StudyRows(spec, dataset -> study.staged(dataset).read(), execution.monitor());
    }

    String side() {
        return study.side();
    }

    /** Reads every dataset, admits the study and stages its rows, unless it is left out. {@code spared} files outlast {@code --overwrite}. */
    Optional<LeftOut> prepare(Predicate<Path> spared) {
        String look = study.look();
        Map<String, String> unstaged = new HashMap<>();
        for (DatasetSpec dataset : spec.rows().datasets()) {
            StagedData data = study.staged(dataset);
            if (execution.replacing() == Execution.Replacing.ALL || !data.isCurrent()) {
                unstaged.put(dataset.name(), data.sources());
            }
        }
        StudyRows rows = new StudyRows(
                spec,
                dataset -> unstaged.containsKey(dataset.name())
                        ? Workload.read(dataset, spec.rows().protocol(), execution.monitor())
                        : study.staged(dataset).read(),
                execution.monitor());
        Admission admission;
        try {
            admission = new Admission(spec, folder, rows, execution);
        } catch (InputException refusal) {
            return Optional.of(new LeftOut(look, study.member().leaveOut(refusal, folder)));
        }
        FolderLock lock = join();
        try (lock) {
            admission.commit(folder, spared);
            for (DatasetSpec dataset : spec.rows().datasets()) {
                String sources = unstaged.get(dataset.name());
                if (sources != null) {
                    study.staged(dataset).write(rows.of(dataset.name()), sources);
                }
            }
        }
        return Optional.empty();
    }

    /** A fit could finish its search alone, but that was sized as the work of other tasks. */
    Optional<Failure> work(Unit unit) {
        execution
                .placement()
                .check(unit.model(), spec.entrant(unit.model()).learner().engine());
        FolderLock lock = join();
        try (lock) {
            return unit.searchParts(spec)
                    .filter(part -> unit.phase() == Phase.FIT && !part.isDone(spec.settings(), folder))
                    .findFirst()
                    .map(part -> new Failure("it needs the " + part, false, null))
                    .or(() -> new UnitWorker(spec, folder, staged, execution)
                            .run(List.of(unit)).values().stream().findFirst());
        }
    }

    /** The task holds the main folder already. */
    private @Nullable FolderLock join() {
        return side().equals(StudyPlan.MAIN) ? null : FolderLock.join(folder);
    }
}

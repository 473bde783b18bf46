package org.sluice.experiments.slurm;

import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.Checksums;
import org.sluice.experiments.run.Change;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.run.Phase;
import org.sluice.experiments.run.Unit;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.study.FormerDefaults;
import org.sluice.experiments.study.StudyPlan;
import org.sluice.search.Shard;

/** One of a plan's studies, checked and in its own folder. Nothing here reads data, so a login node can use it. */
record ClusterStudy(StudyPlan.Member member, StudySpec spec, ResultsFolder folder) {
    static ClusterStudy of(StudyPlan.Member member, ResultsFolder main, Execution execution) {
        ResultsFolder own = main.inner(member.side());
        return new ClusterStudy(member, FormerDefaults.check(member.study(), execution.in(own.path())), own);
    }

    String side() {
        return member.side();
    }

    /** Its searches and fits, after the step that a local run does in passing: reading the data. */
    List<Step> steps(int tasks) {
        return Stream.concat(
                        spec.settings().datasets().stream().map(Unit::preparing),
                        Unit.of(spec, tasks, Shard.ALL).stream())
                .map(unit -> new Step(side(), unit))
                .toList();
    }

    /**
     * What has to run. Where the user allows changed work to be replaced, this counts all work that a change could affect;
     * a task passes over what turns out to be done.
     */
    List<Step> missing(int tasks, Execution.Replacing replacing) {
        if (replacing == Execution.Replacing.ALL) {
            return steps(tasks);
        }
        List<Change> changes = Change.inSettings(spec, folder);
        Set<String> reread = spec.rows().datasets().stream()
                .filter(dataset -> replacing == Execution.Replacing.CHANGED
                        && !staged(dataset).isCurrent())
                .map(DatasetSpec::name)
                .collect(Collectors.toSet());
        return steps(tasks).stream()
                .filter(step -> reread.contains(step.unit().dataset())
                        || (spec.rows().crossesDatasets() && !reread.isEmpty())
                        || changes.stream().anyMatch(change -> change.affects(step.unit()))
                        || !isDone(step.unit()))
                .toList();
    }

    StagedData staged(DatasetSpec dataset) {
        return new StagedData(folder, dataset, spec.rows().protocol());
    }

    /** Stays the same for as long as the settings do, and the files look as they did. */
    String look() {
        return Checksums.ofText(spec.rows().datasets().stream()
                .filter(dataset -> dataset.inputs().stream().allMatch(Files::exists))
                .map(dataset -> staged(dataset).sources())
                .collect(Collectors.joining("\n", spec.settings().fingerprint(), "")));
    }

    private boolean isDone(Unit unit) {
        return unit.phase() == Phase.PREPARE
                ? Submission.studyIn(folder).equals(spec.settings().fingerprint())
                        && staged(spec.rows().dataset(unit.dataset())).isCurrent()
                : unit.isDone(spec.settings(), folder);
    }
}

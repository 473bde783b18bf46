package org.sluice.experiments.slurm;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.run.Phase;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.study.StudyPlan;
import org.sluice.search.Journal;

/**
 * What one {@code submit} asked Slurm to do. The main study's journal keeps the latest.
 *
 * @param name that of its folder of scripts and logs, which no other submission has
 * @param study the main study
 * @param sides the others, by folder
 * @param command the arguments of {@code sluice} that make the plan again; none if {@code study} says all
 * @param inputs the files that the user named
 * @param replacing what its {@code prepare} job may remove; format 1 removed it sooner, and gives none
 * @param before the fingerprint of the folder's study at the time, or nothing
 * @param steps all of the plan's, with those that were done before
 * @param ids Slurm's number for each job
 */
@JsonIgnoreProperties("most_tasks")
record Submission(
        String name,
        StudySettings study,
        Map<String, StudySettings> sides,
        List<String> command,
        List<String> inputs,
        Execution.Replacing replacing,
        String before,
        List<Step> steps,
        List<Job> jobs,
        List<String> ids) {
    private static final String LATEST = "submission";
    private static final String PREPARED = "prepared";

    Submission {
        sides = Objects.requireNonNullElse(sides, Map.of());
        command = Objects.requireNonNullElse(command, List.of());
        inputs = Objects.requireNonNullElse(inputs, List.of());
        replacing = Objects.requireNonNullElse(replacing, Execution.Replacing.NOTHING);
        before = Objects.requireNonNullElse(before, "");
        steps = Objects.requireNonNullElse(
                steps, jobs.stream().flatMap(Job::steps).toList());
    }

    static Optional<Submission> latest(ResultsFolder folder) {
        return journal(folder).find(LATEST, Submission.class);
    }

    /** The latest, unless a local run has put another study in the folder since. */
    static Optional<Submission> current(ResultsFolder folder) {
        return latest(folder)
                .filter(latest ->
                        Stream.of(latest.before, latest.study.fingerprint()).anyMatch(studyIn(folder)::equals));
    }

    static String studyIn(ResultsFolder folder) {
        return folder.study().map(record -> record.study().fingerprint()).orElse("");
    }

    /** Whether the outputs are up to date. An experiment's include its own tables, which a plain run does not make. */
    static boolean isReported(ResultsFolder folder, List<String> command) {
        return folder.isReported() && (command.isEmpty() || folder.addendum().isPresent());
    }

    /** Names the failure of a task's step. */
    static String failureOf(Job job, int task, int step) {
        return job.name() + "-" + task + "-failure-" + step;
    }

    static Journal journal(ResultsFolder folder) {
        return folder.journal().section("slurm");
    }

    void record(ResultsFolder folder) {
        journal(folder).record(LATEST, this);
    }

    Submission withIds(List<String> others) {
        return new Submission(name, study, sides, command, inputs, replacing, before, steps, jobs, List.copyOf(others));
    }

    /** The folder of each study, the main one first. */
    List<String> studies() {
        return Stream.concat(Stream.of(StudyPlan.MAIN), sides.keySet().stream()).toList();
    }

    StudySettings settings(String side) {
        return sides.getOrDefault(side, study);
    }

    /** Holds the scripts, logs and failures. */
    Journal files(ResultsFolder folder) {
        return journal(folder).section(name);
    }

    boolean owns(ResultsFolder folder, Path file) {
        return file.startsWith(files(folder).folder())
                || file.equals(journal(folder).file(LATEST));
    }

    /** Whether the {@code prepare} job still has to read a study's data, and to remove the work that it replaces. */
    boolean hasYetToPrepare(ResultsFolder folder, String side) {
        return jobs.stream()
                        .filter(job -> job.phase() == Phase.PREPARE)
                        .flatMap(Job::steps)
                        .anyMatch(step -> step.side().equals(side))
                && !files(folder).has(prepared(side));
    }

    void markPrepared(ResultsFolder folder, String side) {
        files(folder).record(prepared(side), true);
    }

    /** An optional side that the {@code prepare} job found the data not to allow. */
    Optional<LeftOut> leftOut(ResultsFolder folder, String side) {
        return LeftOut.of(folder, side).filter(any -> !hasYetToPrepare(folder, side));
    }

    private String prepared(String side) {
        return PREPARED + "-" + studies().indexOf(side);
    }
}

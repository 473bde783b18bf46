package org.sluice.experiments.slurm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Lazy;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.report.Outputs;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.run.Phase;
import org.sluice.experiments.store.Failure;
import org.sluice.experiments.store.FolderLock;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.study.DataOptions;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyPlan;
import org.sluice.search.Shard;

/** One task of a job array: does its steps in turn, and goes on past one that fails. */
public final class ArrayTask {
    private final ResultsFolder folder;
    private final Submission submission;
    private final Lazy<StudyPlan> plan;
    private final Execution execution;
    private final Monitor monitor;
    private @Nullable StudyTask current;

    private ArrayTask(
            ResultsFolder folder, Submission submission, Lazy<StudyPlan> plan, DeviceChoice device, Monitor monitor) {
        this.folder = folder;
        this.submission = submission;
        this.plan = plan;
        this.monitor = monitor;
        execution = new Execution(
                Optional.of(folder.path()), submission.replacing(), Shard.ALL, device.placement(monitor), monitor);
        folder.files().protect(DataOptions.paths(submission.inputs()));
    }

    /**
     * Runs a task. An experiment's Java objects cannot be stored, so its task makes them anew from the command.
     *
     * @param path the main results folder
     * @param submissionName the submission that made the task
     * @param jobIndex the job's place in that submission
     * @param task the task's place in that job
     * @param planOf gives the plan of an experiment's {@code submit} command
     * @param monitor takes the task's log
     * @return whether all of the task's steps are done
     */
    public static boolean run(
            Path path,
            String submissionName,
            int jobIndex,
            int task,
            Function<List<String>, StudyPlan> planOf,
            Monitor monitor) {
        ResultsFolder folder = new ResultsFolder(path);
        FolderLock lock = FolderLock.join(folder);
        try (lock) {
            Submission submission = Submission.current(folder)
                    .filter(latest -> latest.name().equals(submissionName))
                    .orElseThrow(() -> new InputException("Another run has replaced this submission in " + path + "."));
            Job job = submission.jobs().get(jobIndex);
            Lazy<StudyPlan> plan = new Lazy<>(() -> submission.command().isEmpty()
                    ? StudyPlan.of(Study.of(submission.study()))
                    : planOf.apply(submission.command()));
            return new ArrayTask(folder, submission, plan, job.device(), monitor).run(job, task);
        }
    }

    private boolean run(Job job, int task) {
        List<Step> steps = job.tasks().get(task);
        boolean succeeded = true;
        // Once the data has failed, no later job starts.
        for (int i = 0; i < steps.size() && (succeeded || job.phase() != Phase.PREPARE); i++) {
            Optional<Failure> failure = attempt(steps.get(i));
            if (failure.isPresent()) {
                ("Failed: " + steps.get(i) + ": " + failure.get().account())
                        .lines()
                        .forEach(monitor::note);
                submission.files(folder).record(Submission.failureOf(job, task, i), failure.get());
                succeeded = false;
            }
        }
        return succeeded;
    }

    private Optional<Failure> attempt(Step step) {
        try {
            // A study's first step of reading admits it, and that reads every dataset.
            if (submission.leftOut(folder, step.side()).isPresent()
                    || (step.phase() == Phase.PREPARE && !submission.hasYetToPrepare(folder, step.side()))) {
                return Optional.empty();
            }
            monitor.note("Starting: " + step + ", on " + Parallel.threads() + " threads and "
                    + (Runtime.getRuntime().maxMemory() >> 20) + " MB of heap.");
            switch (step.phase()) {
                case PREPARE -> prepare(step.side());
                case REPORT -> report();
                case SEARCH, FIT -> {
                    return in(step.side()).work(step.unit());
                }
            }
            return Optional.empty();
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            return Optional.of(Failure.of(e));
        }
    }

    private StudyTask in(String side) {
        if (current == null || !current.side().equals(side)) {
            ClusterStudy study = plan.get().members().stream()
                    .filter(member -> member.side().equals(side))
                    .findFirst()
                    .map(member -> ClusterStudy.of(member, folder, execution))
                    .filter(made -> submission.command().isEmpty()
                            || made.spec()
                                    .settings()
                                    .fingerprint()
                                    .equals(submission.settings(side).fingerprint()))
                    .orElseThrow(
                            () -> new InputException(
                                    "The experiment now gives another study than the one that was submitted. Its code or files"
                                            + " have changed, or it depends on the clock, on chance or on the machine. Submit it again."));
            current = new StudyTask(study, execution);
        }
        return current;
    }

    private void prepare(String side) {
        plan.get().makeFiles();
        in(side).prepare(file -> submission.owns(folder, file)).ifPresent(leftOut -> {
            monitor.note(leftOut.note());
            leftOut.record(folder, side);
        });
        folder.recordReported(false);
        submission.markPrepared(folder, side);
    }

    /** A study that has finished gets its outputs whatever became of the others. The plan's own report needs them all. */
    private void report() {
        Map<String, Results> finished = new LinkedHashMap<>();
        List<Failure> unfinished = new ArrayList<>();
        for (String side : submission.studies()) {
            try {
                if (submission.leftOut(folder, side).isEmpty()) {
                    finished.put(side, Results.load(folder.inner(side)));
                }
            } catch (RuntimeException e) {
                Failure failure = Failure.of(e);
                unfinished.add(new Failure(failure.message(), false, failure.trace()));
            }
        }
        Results main = finished.remove(StudyPlan.MAIN);
        finished.forEach((side, results) -> plan.get().reportSide(side, results, monitor));
        boolean whole = false;
        try {
            if (main != null && unfinished.isEmpty()) {
                plan.get().report(main, finished, monitor);
                whole = true;
                return;
            } else if (main != null) {
                Outputs.write(main, monitor);
            }
            throw Failure.thrown(unfinished);
        } finally {
            folder.recordReported(whole);
        }
    }
}

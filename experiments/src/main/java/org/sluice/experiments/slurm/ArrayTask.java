package org.sluice.experiments.slurm;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.device.Placement;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.results.Outputs;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.results.ResultsFolder;
import org.sluice.experiments.study.Execution;
import org.sluice.experiments.study.FolderClaim;
import org.sluice.experiments.study.Plan;
import org.sluice.experiments.study.Repeat;
import org.sluice.experiments.study.StudyRunner;
import org.sluice.experiments.study.Workload;
import org.sluice.search.Shard;

/** One task of a job array: does its units in turn, and goes on past one that fails. */
public final class ArrayTask {
    private final ResultsFolder folder;
    private final Plan plan;
    private final Monitor monitor;
    private final Placement placement;
    private final StudyRunner runner;
    private @Nullable Workload workload;
    private @Nullable Repeat repeat;

    private ArrayTask(ResultsFolder folder, Plan plan, DeviceChoice device, Monitor monitor) {
        this.folder = folder;
        this.plan = plan;
        this.monitor = monitor;
        placement = device.placement(monitor);
        runner = new StudyRunner(
                plan, folder, new Execution(Optional.of(folder.path()), false, Shard.ALL, placement, monitor));
    }

    /** Returns whether all of the task's units are done. */
    public static boolean run(Path path, String submissionName, int jobIndex, int task, Monitor monitor) {
        ResultsFolder folder = new ResultsFolder(path);
        FileChannel lock = FolderClaim.join(folder);
        try (lock) {
            Submission submission = Submission.latest(folder)
                    .filter(latest -> latest.name().equals(submissionName))
                    .orElseThrow(() -> new InputException("Another run has replaced this submission in " + path + "."));
            Job job = submission.jobs().get(jobIndex);
            ArrayTask work = new ArrayTask(folder, Plan.of(submission.study()), job.device(), monitor);
            List<Unit> units = job.tasks().get(task);
            boolean succeeded = true;
            for (int i = 0; i < units.size(); i++) {
                Optional<Submission.Failure> failure = work.attempt(units.get(i));
                if (failure.isPresent()) {
                    monitor.note(
                            "Failed: " + units.get(i) + ": " + failure.get().message());
                    submission.files(folder).record(Submission.failureOf(job, task, i), failure.get());
                    succeeded = false;
                }
            }
            return succeeded;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<Submission.Failure> attempt(Unit unit) {
        try {
            // A task that Slurm started again finds some of its units done.
            if (unit.phase() == Phase.REPORT || !unit.isDone(folder, plan)) {
                monitor.note("Starting: " + unit + ", on " + Parallel.threads() + " threads and "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MB of heap.");
                Optional<String> lack = lack(unit);
                if (lack.isPresent()) {
                    return lack.map(message -> new Submission.Failure(message, false));
                }
                perform(unit);
            }
            return Optional.empty();
        } catch (InputException e) {
            return Optional.of(new Submission.Failure(String.valueOf(e.getMessage()), true));
        } catch (OutOfMemoryError e) {
            workload = null;
            repeat = null;
            return Optional.of(new Submission.Failure(
                    "out of memory (" + e.getMessage() + "). Submit again with a larger --mem.", false));
        } catch (RuntimeException | LinkageError e) {
            e.printStackTrace();
            return Optional.of(new Submission.Failure(e.toString(), false));
        }
    }

    /** A fit could finish its search alone, but that was sized as the work of other tasks. */
    private Optional<String> lack(Unit unit) {
        Stream<Unit> needed = switch (unit.phase()) {
            case PREPARE, SEARCH -> Stream.empty();
            case FIT -> unit.entrant(plan).search().isPresent() ? unit.searchParts() : Stream.empty();
            case REPORT -> Units.of(plan, 1).stream().filter(other -> other.phase() == Phase.FIT);
        };
        return needed.filter(other -> !other.isDone(folder, plan)).findFirst().map(other -> "it needs the " + other);
    }

    private void perform(Unit unit) {
        if (!unit.model().isEmpty()) {
            placement.check(unit.model(), unit.entrant(plan).learner().engine());
        }
        switch (unit.phase()) {
            case PREPARE -> new StagedData(folder, unit.options(plan)).write(plan, monitor);
            case SEARCH -> {
                runner.search(repeatOf(unit), unit.entrant(plan), unit.part());
                unit.markDone(folder);
            }
            case FIT -> runner.fit(repeatOf(unit), unit.entrant(plan));
            case REPORT -> {
                Outputs.write(Results.load(folder.path()));
                unit.markDone(folder);
            }
        }
    }

    private Repeat repeatOf(Unit unit) {
        if (workload == null || !workload.record().name().equals(unit.dataset())) {
            // Lets go of the old rows before the new ones load.
            workload = null;
            repeat = null;
            workload = new StagedData(folder, unit.options(plan)).read();
        }
        if (repeat == null || repeat.number() != unit.repeat()) {
            repeat = new Repeat(plan, workload, unit.repeat(), monitor);
        }
        return repeat;
    }
}

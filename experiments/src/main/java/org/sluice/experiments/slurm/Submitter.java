package org.sluice.experiments.slurm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.device.GpuLibrary;
import org.sluice.experiments.process.Shell;
import org.sluice.experiments.run.Admission;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.run.Phase;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.experiments.store.FolderLock;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.study.StudyPlan;
import org.sluice.pipelines.Flows;
import org.sluice.search.Shard;

/** Turns the units that a plan's folders lack into job arrays. Its studies share the arrays. */
public final class Submitter {
    private static final long LONGEST_PAUSE_MILLIS = 30_000;
    private static final int MOST_FAILED_POLLS = 10;

    private final List<ClusterStudy> studies = new ArrayList<>();
    private final List<String> command;
    private final ResultsFolder folder;
    private final Execution execution;
    private final SubmitOptions options;
    private final Monitor monitor;
    /** By side and model. */
    private final Map<List<String>, DeviceChoice> devices = new HashMap<>();

    /**
     * Checks all that can be checked without reading data.
     *
     * @param plan the studies
     * @param command the arguments of {@code sluice} from which a task can make the plan again; none for a single study that
     *     holds no Java objects
     * @param execution gives the folder, what may be replaced, and the monitor
     * @param options what to ask Slurm for
     */
    public Submitter(StudyPlan plan, List<String> command, Execution execution, SubmitOptions options) {
        this(plan, command, execution, options, GpuLibrary.installed());
    }

    Submitter(
            StudyPlan plan,
            List<String> command,
            Execution execution,
            SubmitOptions options,
            Set<GpuLibrary> installed) {
        if (!execution.shard().equals(Shard.ALL)) {
            throw new InputException("submit divides the study itself. Give --tasks in place of --shard.");
        } else if (!ClassLoader.getSystemClassLoader().equals(Submitter.class.getClassLoader())) {
            throw new InputException(
                    "Tasks get Java's own class path, and Sluice is not on it. Start Java with -cp: from Maven, by exec:exec.");
        }
        this.command = List.copyOf(command);
        this.execution = execution;
        this.options = options;
        monitor = execution.monitor();
        folder = new ResultsFolder(plan.folder(execution).toAbsolutePath().normalize());
        if (folder.path().toString().contains("\\")) {
            throw new InputException(
                    "Slurm cannot write logs to a path with a backslash: " + folder.path() + ". Choose another --out.");
        }
        plan.members().forEach(member -> enter(member, installed));
        Set<String> models = devices.keySet().stream().map(key -> key.get(1)).collect(Collectors.toSet());
        options.gpuModels().stream()
                .filter(model -> !models.contains(model))
                .findFirst()
                .ifPresent(model -> {
                    throw InputException.unknown("model of this study", model, models);
                });
        // Catches a mistyped path before it has waited in the queue.
        Set<Path> made = plan.madeFiles().keySet().stream()
                .map(file -> file.toAbsolutePath().normalize())
                .collect(Collectors.toSet());
        studies.stream()
                .flatMap(study -> study.spec().rows().datasets().stream())
                .map(DatasetSpec::inputs)
                .distinct()
                .filter(inputs ->
                        inputs.stream().noneMatch(input -> made.stream().anyMatch(file -> file.startsWith(input))))
                .forEach(Flows::filesIn);
    }

    private void enter(StudyPlan.Member member, Set<GpuLibrary> installed) {
        try {
            ClusterStudy study = ClusterStudy.of(member, folder, execution);
            for (Entrant entrant : study.spec().entrants()) {
                devices.put(List.of(member.side(), entrant.name()), options.deviceOf(entrant, installed));
            }
            LeftOut.of(folder, member.side())
                    .filter(earlier -> execution.replacing() == Execution.Replacing.NOTHING
                            && earlier.look().equals(study.look()))
                    .ifPresentOrElse(earlier -> monitor.note(earlier.note()), () -> studies.add(study));
        } catch (InputException refusal) {
            monitor.note(member.leaveOut(refusal, folder.inner(member.side())));
        }
    }

    /**
     * Says where the results go.
     *
     * @return the main study's folder
     */
    public Path folder() {
        return folder.path();
    }

    /**
     * Shows what {@link #submit()} would do. Nothing is written or submitted.
     *
     * @return each job's sbatch command and script
     */
    public String dryRun() {
        Submission submission = submission(Slurm.arrayLimit(monitor));
        List<String> ids =
                submission.jobs().stream().map(job -> "<" + job.name() + ">").toList();
        return IntStream.range(0, ids.size())
                .mapToObj(job -> new JobScript(folder, submission, job, options))
                .map(script -> "$ " + Shell.line(script.command(ids)) + "\n" + script.text())
                .collect(Collectors.joining("\n"));
    }

    /**
     * Submits what is missing. If Slurm refuses one job, the earlier ones are cancelled. Earlier work is replaced by the
     * {@code prepare} job, once it has read the data.
     *
     * @return a sentence for each job
     */
    public List<String> submit() {
        Submission.latest(folder).filter(Slurm::isBusyWith).ifPresent(earlier -> {
            throw new InputException("Slurm is still working in " + folder.path()
                    + ". Wait for it, or stop it with: scancel " + String.join(" ", earlier.ids()));
        });
        int arrayLimit = Slurm.arrayLimit(monitor);

        // Tasks wait for this lock, so they find the submission recorded.
        FolderLock lock = FolderLock.take(folder, Shard.ALL);
        try (lock) {
            // A local run of an experiment holds only the folder that it is working in.
            studies.stream()
                    .skip(1)
                    .map(ClusterStudy::folder)
                    .filter(side -> Files.isDirectory(side.path()))
                    .forEach(side -> FolderLock.take(side, Shard.ALL).close());
            Submission submission = submission(arrayLimit);
            if (submission.jobs().isEmpty()) {
                return List.of();
            }
            List<String> ids = new ArrayList<>();
            try {
                while (ids.size() < submission.jobs().size()) {
                    JobScript script = new JobScript(folder, submission, ids.size(), options);
                    script.write();
                    ids.add(Slurm.submit(script.command(ids)));
                }
                studies.forEach(study -> study.folder().upgrade());
                if (submission.jobs().getFirst().phase() != Phase.PREPARE) {
                    folder.recordReported(false);
                }
                submission.withIds(ids).record(folder);
            } catch (RuntimeException e) {
                Slurm.cancel(ids);
                folder.files()
                        .remove(file -> file.startsWith(submission.files(folder).folder()));
                throw e;
            }
            return IntStream.range(0, ids.size())
                    .mapToObj(i -> "Submitted " + submission.jobs().get(i).name() + " as job " + ids.get(i)
                            + ", tasks 0-" + (submission.jobs().get(i).tasks().size() - 1) + ".")
                    .toList();
        }
    }

    /**
     * Returns once Slurm has no task of the plan left. It asks less often as time passes.
     *
     * @throws InterruptedException if this thread is interrupted; the jobs go on
     */
    public void await() throws InterruptedException {
        Optional<Submission> submission = Submission.latest(folder);
        int failedPolls = 0;
        for (long pause = 500; ; pause = Math.min(LONGEST_PAUSE_MILLIS, pause + pause / 20)) {
            try {
                if (submission.filter(Slurm::isBusyWith).isEmpty()) {
                    return;
                }
                failedPolls = 0;
            } catch (InputException busyController) {
                if (++failedPolls == MOST_FAILED_POLLS) {
                    throw busyController;
                }
            }
            Thread.sleep(pause);
        }
    }

    Submission submission(int arrayLimit) {
        studies.forEach(study -> Admission.requireAllowed(study.spec(), study.folder(), execution));
        int mostTasks = Math.min(options.mostTasks(), arrayLimit);
        List<Step> steps = new ArrayList<>();
        List<Step> missing = new ArrayList<>();
        Map<String, StudySettings> sides = new LinkedHashMap<>();
        for (ClusterStudy study : studies) {
            steps.addAll(study.steps(mostTasks));
            missing.addAll(study.missing(mostTasks, execution.replacing()));
            sides.put(study.side(), study.spec().settings());
        }
        sides.remove(StudyPlan.MAIN);
        steps.add(Step.REPORT);
        if (!missing.isEmpty() || !Submission.isReported(folder, command)) {
            missing.add(Step.REPORT);
        }
        return new Submission(
                Instant.now().toString().replaceAll("[-:]", ""),
                studies.getFirst().spec().settings(),
                sides,
                command,
                studies.stream()
                        .flatMap(study -> study.spec().inputs().stream())
                        .map(Path::toString)
                        .distinct()
                        .toList(),
                execution.replacing(),
                Submission.studyIn(folder),
                steps,
                jobs(missing, mostTasks),
                List.of());
    }

    private List<Job> jobs(List<Step> missing, int mostTasks) {
        List<Job> jobs = new ArrayList<>();
        for (Phase phase : Phase.values()) {
            for (DeviceChoice device : DeviceChoice.values()) {
                List<Step> steps = missing.stream()
                        .filter(step -> step.phase() == phase
                                && devices.getOrDefault(
                                                List.of(step.side(), step.unit().model()), DeviceChoice.CPU)
                                        == device)
                        .toList();
                if (!steps.isEmpty()) {
                    jobs.add(Job.dealing(steps, device, phase == Phase.PREPARE ? 1 : mostTasks));
                }
            }
        }
        return jobs;
    }
}

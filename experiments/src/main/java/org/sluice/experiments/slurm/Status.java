package org.sluice.experiments.slurm;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Lazy;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.run.Phase;
import org.sluice.experiments.run.Unit;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.experiments.store.Failure;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.study.StudyPlan;
import org.sluice.search.Journal;
import org.sluice.search.Shard;

/** How far a study or an experiment is, from its journals, Slurm's queue and the tasks' logs. It needs none of its code. */
public final class Status {
    private static final Pattern EPITAPH = Pattern.compile("\\*\\*\\* JOB .*\\*\\*\\*|.*oom.kill.*");

    private final ResultsFolder folder;
    private final Map<Step, Line> lines = new LinkedHashMap<>();
    private final List<String> leftOut = new ArrayList<>();

    /** Where a unit stands. */
    public enum State {
        DONE,
        RUNNING,
        QUEUED,
        FAILED,
        NOT_SUBMITTED
    }

    /**
     * One unit.
     *
     * @param phase the job that it belongs to
     * @param unit what it does, in words
     * @param state where it stands
     * @param why what stopped it, or what it is queued for
     * @param faultInInput whether the user's files or settings stopped it
     * @param log its task's log, once there is one
     */
    public record Line(Phase phase, String unit, State state, String why, boolean faultInInput, Optional<Path> log) {}

    /**
     * Looks at a folder. It asks Slurm only if the work was submitted and is not finished.
     *
     * @param path a study's results folder, or an experiment's main one
     */
    public Status(Path path) {
        folder = new ResultsFolder(path.toAbsolutePath().normalize());
        Submission.current(folder).ifPresentOrElse(this::readSubmitted, this::readLocal);
    }

    /**
     * Lists the units.
     *
     * @return a line for each, but for those of a side that was left out
     */
    public List<Line> lines() {
        return List.copyOf(lines.values());
    }

    /**
     * Lists the optional sides that the data did not allow.
     *
     * @return a sentence for each
     */
    public List<String> leftOut() {
        return List.copyOf(leftOut);
    }

    /**
     * Says whether there is a report, which may show failures.
     *
     * @return whether the submitted report is done
     */
    public boolean isReported() {
        Line report = lines.get(Step.REPORT);
        return report != null && report.state == State.DONE;
    }

    /**
     * Says whether nothing is left to do.
     *
     * @return whether every unit is done
     */
    public boolean isFinished() {
        return lines.values().stream().allMatch(line -> line.state == State.DONE);
    }

    private void readLocal() {
        StudySettings study = folder.requireStudy().study();
        for (String dataset : study.datasets()) {
            for (int repeat = 1; repeat <= study.repeats(); repeat++) {
                for (String model : study.models()) {
                    Unit fit = new Unit(Phase.FIT, dataset, repeat, model, Shard.ALL);
                    set(new Step(StudyPlan.MAIN, fit), fit.isDone(study, folder));
                }
            }
        }
    }

    private void readSubmitted(Submission submission) {
        readJournals(submission);
        boolean finished =
                lines.values().stream().allMatch(line -> line.phase == Phase.PREPARE || line.state == State.DONE);
        Map<String, Slurm.TaskState> queue = finished ? Map.of() : Slurm.tasks(submission);
        if (!finished) {
            // Again after the queue, so that a task which ended in between does not look lost.
            readJournals(submission);
        }
        IntStream.range(0, submission.ids().size()).forEach(job -> explain(submission, job, queue));
        if (finished) {
            // A local run may have done the work. Only changed data still counts.
            lines.entrySet().stream()
                    .filter(line -> !line.getValue().faultInInput)
                    .map(Map.Entry::getKey)
                    .toList()
                    .forEach(step -> set(step, true));
        }
    }

    private void readJournals(Submission submission) {
        lines.clear();
        leftOut.clear();
        boolean anyOutdated = false;
        for (String side : submission.studies()) {
            Optional<LeftOut> refused = submission.leftOut(folder, side);
            refused.ifPresent(found -> leftOut.add(found.note()));
            ResultsFolder own = folder.inner(side);
            boolean prepared = !submission.hasYetToPrepare(folder, side);
            boolean outdated = !prepared && submission.replacing() != Execution.Replacing.NOTHING;
            anyOutdated |= outdated;
            for (Step step : submission.steps()) {
                if (refused.isEmpty() && step.side().equals(side) && step.phase() != Phase.REPORT) {
                    set(
                            step,
                            step.phase() == Phase.PREPARE
                                    ? prepared
                                    : !outdated && step.unit().isDone(submission.settings(side), own));
                }
            }
        }
        set(
                Step.REPORT,
                !anyOutdated
                        && Submission.studyIn(folder).equals(submission.study().fingerprint())
                        && Submission.isReported(folder, submission.command()));
    }

    private void explain(Submission submission, int index, Map<String, Slurm.TaskState> queue) {
        Job job = submission.jobs().get(index);
        Journal files = submission.files(folder);
        for (int task = 0; task < job.tasks().size(); task++) {
            Slurm.TaskState known = queue.get(submission.ids().get(index) + "_" + task);
            Optional<Path> log = Optional.of(files.folder().resolve(job.logName(String.valueOf(task))))
                    .filter(Files::exists);
            Lazy<String> ending = new Lazy<>(() -> ending(known, log));
            boolean inProgress = known != null && known.state().equals("RUNNING");
            List<Step> steps = job.tasks().get(task);
            for (int i = 0; i < steps.size(); i++) {
                Step step = steps.get(i);
                Line line = lines.get(step);
                if (line == null || line.state == State.DONE) {
                    continue;
                }
                Optional<Failure> failure = files.find(Submission.failureOf(job, task, i), Failure.class);
                if (failure.isPresent()) {
                    set(
                            step,
                            State.FAILED,
                            failure.get().message(),
                            failure.get().faultInInput(),
                            log);
                } else if (known != null && known.isLive()) {
                    set(step, inProgress ? State.RUNNING : State.QUEUED, known.reason(), false, log);
                    inProgress = false;
                } else {
                    set(step, State.FAILED, ending.get(), false, log);
                }
            }
        }
    }

    /** Slurm forgets a task minutes after its end, but writes into its log why it ended it. */
    private static String ending(Slurm.@Nullable TaskState known, Optional<Path> log) {
        String state =
                known == null ? "ended" : known.state().toLowerCase(Locale.ROOT).replace('_', ' ');
        return log.map(file -> "task " + state + ": " + lastWords(file))
                .orElse("task " + state + " before it started"
                        + (known == null || known.reason().equals("None") ? "" : " (" + known.reason() + ")"));
    }

    private static String lastWords(Path log) {
        try {
            String text = new String(Files.readAllBytes(log), StandardCharsets.UTF_8).strip();
            return EPITAPH.matcher(text)
                    .results()
                    .map(match -> match.group())
                    .reduce((earlier, later) -> later)
                    .orElse(text.substring(text.lastIndexOf('\n') + 1));
        } catch (IOException e) {
            return "its log cannot be read";
        }
    }

    private void set(Step step, boolean done) {
        set(step, done ? State.DONE : State.NOT_SUBMITTED, "", false, Optional.empty());
    }

    private void set(Step step, State state, String why, boolean faultInInput, Optional<Path> log) {
        lines.put(step, new Line(step.phase(), step.toString(), state, why, faultInInput, log));
    }
}

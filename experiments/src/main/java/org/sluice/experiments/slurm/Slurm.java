package org.sluice.experiments.slurm;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.experiments.process.Program;

/** Slurm's commands. */
final class Slurm {
    /** Slurm's default. */
    private static final int USUAL_ARRAY_SIZE = 1001;

    private static final Pattern ARRAY_LIMIT = Pattern.compile("(?:MaxArraySize\\s*|max_array_tasks)=\\s*(\\d{1,9})");
    /**
     * Variables that would hide tasks from squeue, stand for options that Sluice keeps to itself, or give tasks the size
     * of an allocation that {@code submit} itself runs in.
     */
    private static final Pattern MISLEADING_VARIABLE =
            Pattern.compile("SQUEUE_.*|SBATCH_(WAIT|ERROR|CLUSTERS)|SLURM_(CPUS_PER_TASK|MEM_PER_(NODE|CPU|GPU))");

    private static final Set<String> ENDED = Set.of(
            "BOOT_FAIL",
            "CANCELLED",
            "COMPLETED",
            "DEADLINE",
            "FAILED",
            "NODE_FAIL",
            "OUT_OF_MEMORY",
            "PREEMPTED",
            "TIMEOUT");

    /** A task that Slurm still remembers. */
    record TaskState(String state, String reason) {
        boolean isLive() {
            return !ENDED.contains(state);
        }
    }

    private Slurm() {}

    /** The most tasks that an array may have. */
    static int arrayLimit(Monitor monitor) {
        Optional<Integer> limit = Program.run(List.of("scontrol", "show", "config"))
                .flatMap(config -> ARRAY_LIMIT
                        .matcher(config.out())
                        .results()
                        .map(match -> Integer.valueOf(match.group(1)))
                        .min(Integer::compare));
        if (limit.isEmpty()) {
            monitor.note("scontrol did not give MaxArraySize, so it is taken to be " + USUAL_ARRAY_SIZE + ".");
        } else if (limit.get() == 0) {
            throw new InputException(
                    "This cluster allows no job arrays. Use 'sluice run --shard I/N' in jobs of your own.");
        }
        return limit.orElse(USUAL_ARRAY_SIZE);
    }

    /** Returns the job's number. */
    static String submit(List<String> command) {
        String answer = output(command);
        Matcher id = Pattern.compile("(?m)^(\\d+)(;.*)?$").matcher(answer);
        if (!id.find()) {
            throw new InputException("sbatch gave no job number, but: " + answer);
        }
        return id.group(1);
    }

    static void cancel(List<String> ids) {
        if (!ids.isEmpty()) {
            output(Stream.concat(Stream.of("scancel"), ids.stream()).toList());
        }
    }

    /** The submission's tasks by {@code JOB_INDEX}. It asks by name, since squeue refuses a number that it has forgotten. */
    static Map<String, TaskState> tasks(Submission submission) {
        String names = submission.jobs().stream().map(Job::slurmName).collect(Collectors.joining(","));
        return output(List.of(
                        "squeue",
                        "--noheader",
                        "--array",
                        "--all",
                        "--states=all",
                        "--name=" + names,
                        "--format=%F|%K|%T|%r"))
                .lines()
                .map(line -> line.strip().split("\\|", 4))
                .filter(fields -> fields.length == 4 && submission.ids().contains(fields[0]))
                .collect(Collectors.toMap(
                        fields -> fields[0] + "_" + fields[1],
                        fields -> new TaskState(fields[2], fields[3]),
                        (first, second) -> first));
    }

    static boolean isBusyWith(Submission submission) {
        return tasks(submission).values().stream().anyMatch(TaskState::isLive);
    }

    private static String output(List<String> command) {
        Program program = Program.run(command, MISLEADING_VARIABLE.asMatchPredicate())
                .orElseThrow(
                        () -> new InputException(
                                command.getFirst()
                                        + " is not installed. Use a Slurm cluster's login node, or see the scripts with 'submit --dry-run'."));
        if (!program.succeeded()) {
            throw new InputException(command.getFirst() + " failed: " + program.complaint());
        }
        return program.out();
    }
}

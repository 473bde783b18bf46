package org.sluice.experiments.cli;

import java.io.File;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.slurm.Status;
import org.sluice.experiments.slurm.SubmitOptions;
import org.sluice.experiments.slurm.Submitter;
import org.sluice.experiments.study.StudyPlan;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options of every command that submits to Slurm, and what it does with them. */
final class ClusterArguments {
    @Option(names = "--partition", paramLabel = "NAME", description = "Slurm's partition.")
    String partition = "";

    @Option(names = "--time", paramLabel = "LIMIT", description = "Each task's time limit, as Slurm writes it.")
    String time = "";

    @Option(names = "--mem", paramLabel = "SIZE", description = "Each task's memory, such as 16G.")
    String memory = "";

    @Option(names = "--tasks", paramLabel = "N", description = "The most tasks in a job array (default: 16).")
    int tasks = 16;

    @Option(
            names = "--sbatch",
            paramLabel = "OPTION",
            parameterConsumer = Verbatim.class,
            description = "Any other option of sbatch, for all jobs.")
    List<String> sbatch = new ArrayList<>();

    @Option(
            names = "--gpu-sbatch",
            paramLabel = "OPTION",
            parameterConsumer = Verbatim.class,
            description = "An option of sbatch for the jobs that use a GPU.")
    List<String> gpuSbatch = new ArrayList<>();

    @Option(
            names = "--gpu-models",
            split = ",",
            paramLabel = "NAME",
            description = "The only models that ask for a GPU (default: all that have GPU code).")
    List<String> gpuModels = new ArrayList<>();

    @Option(names = "--dry-run", description = "Print the sbatch commands and scripts, and submit nothing.")
    boolean dryRun;

    @Option(names = "--wait", description = "Return when the jobs have ended, with the leaderboard or what failed.")
    boolean waits;

    /** Returns the exit code. {@code command} is that of an experiment, or empty. */
    int submit(StudyPlan plan, List<String> command, StudyArguments arguments, Execution execution)
            throws InterruptedException {
        Submitter submitter = new Submitter(plan, command, execution, options(arguments));
        PrintWriter out = arguments.out();
        if (dryRun) {
            out.println(submitter.dryRun());
            return 0;
        }
        List<String> jobs = submitter.submit();
        jobs.forEach(out::println);
        execution
                .monitor()
                .note(
                        jobs.isEmpty()
                                ? "Nothing is missing from " + submitter.folder() + "."
                                : "Follow the jobs with: sluice status " + submitter.folder());
        if (!waits) {
            return 0;
        }
        submitter.await();
        Status status = new Status(submitter.folder());
        if (status.isFinished()) {
            status.leftOut().forEach(execution.monitor()::note);
        } else {
            StatusCommand.print(status, out);
        }
        if (status.isReported()) {
            Results results = Results.load(submitter.folder());
            results.folder()
                    .addendum()
                    .filter(any -> !command.isEmpty())
                    .ifPresentOrElse(
                            own -> Leaderboard.print(results, own.tables(), out),
                            () -> Leaderboard.print(results, out));
        }
        status.lines().stream().filter(Status.Line::faultInInput).findFirst().ifPresent(line -> {
            throw new InputException(line.why());
        });
        return status.isFinished() ? 0 : 1;
    }

    private SubmitOptions options(StudyArguments arguments) {
        int threads = arguments.threads.threads;
        if (threads < 1) {
            throw new InputException("--threads must be at least 1.");
        }
        Stream<String> common = Stream.of(
                        "--partition=" + partition,
                        "--time=" + time,
                        "--mem=" + memory,
                        "--cpus-per-task=" + (arguments.wasGiven("--threads") ? threads : ""))
                .filter(option -> !option.endsWith("="));
        return new SubmitOptions(
                DeviceChoice.named(arguments.device),
                tasks,
                Stream.concat(common, sbatch.stream()).toList(),
                gpuSbatch,
                gpuModels);
    }

    /** Takes the next argument even if it looks like one of our own options, as sbatch's do, and its value if that stands apart. */
    static final class Verbatim implements CommandLine.IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> rest, ArgSpec option, CommandSpec command) {
            if (rest.isEmpty()) {
                throw new CommandLine.ParameterException(
                        command.commandLine(), "--sbatch and --gpu-sbatch take an option of sbatch.");
            }
            String word = rest.pop();
            if (word.matches("--[-\\w]+|-\\w") && !rest.isEmpty() && isValue(rest.peek())) {
                word += (word.startsWith("--") ? "=" : "") + rest.pop();
            }
            option.<List<String>>getValue().add(word);
        }

        /** Anything but another option or the study's file. */
        private static boolean isValue(String word) {
            return !word.startsWith("-") && !word.matches("(?is).*\\.ya?ml") && !new File(word).isFile();
        }
    }
}

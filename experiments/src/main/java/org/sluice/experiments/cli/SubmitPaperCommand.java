package org.sluice.experiments.cli;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.study.StudyPlan;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code sluice submit paper}. */
@Command(
        name = PaperCommand.NAME,
        description =
                "Runs a whole experiment as Slurm job arrays: its side comparisons and tables too. Each takes submit's options.",
        footer = "  sluice submit paper canid-kdd99 --data kddcup.data_10_percent.gz --mem 8G --wait")
final class SubmitPaperCommand {
    /** The plan of a command that was submitted, for its tasks. */
    static StudyPlan planOf(List<String> command) {
        String[] args = command.toArray(String[]::new);
        List<CommandLine> commands = Sluice.parser(args).parseArgs(args).asCommandLineList();
        Named named = commands.getLast().getCommand();
        return named.experiment.plan(Monitor.SILENT);
    }

    /** {@code sluice submit paper NAME}, which has its name and its other options from the experiment. */
    static final class Named implements Callable<Integer> {
        @Spec
        @Nullable
        CommandSpec spec;

        @Mixin
        ClusterArguments cluster = new ClusterArguments();

        @Mixin
        Experiment experiment;

        Named(Experiment experiment) {
            this.experiment = experiment;
        }

        @Override
        public Integer call() throws InterruptedException {
            List<String> command = Objects.requireNonNull(spec)
                    .root()
                    .commandLine()
                    .getParseResult()
                    .originalArgs();
            if (!command.get(1).equals(PaperCommand.NAME)) {
                throw new InputException("Give the options after the experiment's name: sluice submit paper NAME ...");
            }
            StudyArguments arguments = experiment.arguments();
            Execution execution = arguments.execution();
            return cluster.submit(experiment.plan(execution.monitor()), command, arguments, execution);
        }
    }
}

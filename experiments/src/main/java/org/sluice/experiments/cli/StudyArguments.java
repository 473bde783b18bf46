package org.sluice.experiments.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Monitor;
import org.sluice.experiments.device.DeviceChoice;
import org.sluice.experiments.run.Execution;
import org.sluice.experiments.study.Study;
import org.sluice.search.Shard;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that runs a study. */
public final class StudyArguments {
    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    /** Declares the study's options; {@link #applyTo} reads what was given from the parse result. */
    @Mixin
    Study declared = new Study();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The results folder (default: one under results/). A study resumes and grows in it.")
    @Nullable
    Path out;

    @Option(names = "--overwrite", description = "Start afresh: remove all that Sluice wrote in the results folder.")
    boolean overwrite;

    @Option(
            names = "--replace-changed",
            description = "Redo the folder's work whose settings, data or plug-ins have changed.")
    boolean replaceChanged;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description = "Do only the Ith of N parts of the study. 'sluice report' joins them.")
    String shard = Shard.ALL.toString();

    @Option(
            names = "--device",
            paramLabel = "auto|cpu|cuda",
            description = "auto (default) puts each model on a GPU that it can use; cuda refuses a model that cannot.")
    String device = "auto";

    @Mixin
    public ThreadsOption threads = new ThreadsOption();

    /** Changes {@code base} by the options that were given. */
    public Study applyTo(Study base) {
        return GivenOptions.of(declared, spec()).applyTo(base);
    }

    public Execution execution() {
        Monitor terminal = new Terminal(spec().commandLine().getErr());
        return new Execution(
                Optional.ofNullable(out),
                overwrite
                        ? Execution.Replacing.ALL
                        : replaceChanged ? Execution.Replacing.CHANGED : Execution.Replacing.NOTHING,
                Shard.parse(shard),
                DeviceChoice.named(device).placement(terminal),
                terminal);
    }

    boolean wasGiven(String option) {
        return spec().commandLine().getParseResult().hasMatchedOption(option);
    }

    /** Standard output. */
    public PrintWriter out() {
        return spec().commandLine().getOut();
    }

    private CommandSpec spec() {
        return Objects.requireNonNull(command);
    }
}

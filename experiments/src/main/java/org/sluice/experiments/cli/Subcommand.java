package org.sluice.experiments.cli;

import java.io.PrintWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Monitor;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command with results on standard output, and notes and progress on standard error. */
abstract class Subcommand implements Runnable {
    @Spec
    @Nullable
    CommandSpec spec;

    PrintWriter out() {
        return Objects.requireNonNull(spec).commandLine().getOut();
    }

    Monitor terminal() {
        return new Terminal(Objects.requireNonNull(spec).commandLine().getErr());
    }
}

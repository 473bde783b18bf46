package org.sluice.experiments.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import org.sluice.core.InputException;
import picocli.CommandLine;

/** Runs a command, and turns each kind of failure into one message and an exit code. */
public final class Commands {
    private static final int FAULT_IN_INPUT = 2;
    private static final int OTHER_FAILURE = 1;

    private Commands() {}

    public static int execute(Object command, String... args) {
        // Not System.out, which hides write errors such as a full disk.
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        return execute(command, out, new PrintWriter(System.err, true, StandardCharsets.UTF_8), args);
    }

    static int execute(Object command, PrintWriter out, PrintWriter err, String... args) {
        try {
            int code = new CommandLine(command)
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setParameterExceptionHandler((problem, arguments) -> refuseOptions(problem, err))
                    .setExecutionExceptionHandler((problem, line, parsed) -> fail(problem, err))
                    .execute(args);
            return out.checkError() && code == 0 ? OTHER_FAILURE : code;
        } catch (OutOfMemoryError e) {
            err.printf(
                    "sluice: out of memory with a heap of %,d MB. Allow more (SLUICE_JAVA_OPTS=-Xmx32g), read fewer files,"
                            + " or train on fewer rows (--set prepare.max_class_rows=50000). Finished work is kept.%n",
                    Runtime.getRuntime().maxMemory() >> 20);
            return OTHER_FAILURE;
        } finally {
            err.flush();
        }
    }

    private static int refuseOptions(CommandLine.ParameterException problem, PrintWriter err) {
        complain(problem, err);
        CommandLine.UnmatchedArgumentException.printSuggestions(problem, err);
        err.println("See '" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return FAULT_IN_INPUT;
    }

    private static int fail(Exception problem, PrintWriter err) {
        if (problem instanceof InputException || problem instanceof InvalidPathException) {
            complain(problem, err);
            return FAULT_IN_INPUT;
        }
        if (problem instanceof UncheckedIOException) {
            complain(problem, err);
        } else {
            problem.printStackTrace(err);
        }
        return OTHER_FAILURE;
    }

    /** A message may quote a file's cells. */
    private static void complain(Exception problem, PrintWriter err) {
        ("sluice: " + problem.getMessage()).lines().map(TextTable::printable).forEach(err::println);
    }
}

package org.sluice.experiments.cli;

import org.sluice.core.InputException;
import org.sluice.core.Parallel;
import picocli.CommandLine.Option;

/** {@code --threads}. */
public final class ThreadsOption {
    private static final int MOST = 4096;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Threads for Java, OpenMP and BLAS together (default: the CPUs granted).")
    int threads = Parallel.threads();

    /** Runs the work within the budget. */
    public void run(Runnable work) {
        if (threads > MOST) {
            throw new InputException("--threads must be at most " + MOST + ".");
        }
        Parallel.withThreads(threads, () -> {
            work.run();
            return threads;
        });
    }
}

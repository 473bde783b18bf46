package org.sluice.experiments.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.sluice.core.Monitor;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.read.LiveChunks;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.Pipe;

/** Answers a pipe until it ends, or until Ctrl-C or SIGTERM, which let the answers that are due go out first. */
final class PipeSession {
    /** The exit code where the work was done, but for some bad lines. */
    static final int BAD_LINES = 3;

    private final Pipe pipe;
    private final LiveChunks chunks;
    private final Monitor notes;
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    private volatile boolean signalled;

    PipeSession(Pipe pipe, Schema input, List<String> carried, DecimalMark mark, PrintWriter err) {
        this.pipe = pipe;
        // A Terminal remembers every note, and a pipe's notes have no end.
        notes = message -> {
            err.println(TextTable.printable(message));
            err.flush();
        };
        chunks = new LiveChunks(pipe, input, carried, mark, notes);
    }

    /** Returns the exit code. */
    int answer(PredictionWriter writer) {
        Thread hook = new Thread(this::finishBeforeExit, "sluice-stop");
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            try (chunks) {
                writer.answerAll(chunks::next);
            } catch (RuntimeException e) {
                if (!signalled) {
                    throw e;
                }
                // Java will be gone before a caller could print it.
                notes.note("sluice: " + e.getMessage());
            }
            return code();
        } finally {
            exitCode.complete(code());
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException e) {
                // The hook is running already.
            }
        }
    }

    private int code() {
        return chunks.badLines() > 0 ? BAD_LINES : 0;
    }

    /** A signal is the only end that tail -F has, so bad lines must show in this exit code too. */
    private void finishBeforeExit() {
        signalled = true;
        pipe.stop();
        if (exitCode.join() == BAD_LINES) {
            Runtime.getRuntime().halt(BAD_LINES);
        }
    }
}

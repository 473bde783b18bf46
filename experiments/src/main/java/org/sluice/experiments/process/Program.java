package org.sluice.experiments.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** What another program printed, and how it ended. */
public record Program(int code, String out, String err) {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Runs a command to its end; empty if there is no such program. */
    public static Optional<Program> run(List<String> command) {
        return run(command, variable -> false);
    }

    /** The same, without the environment variables whose names are {@code hidden}. */
    public static Optional<Program> run(List<String> command, Predicate<String> hidden) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(hidden);
        Process process;
        try {
            process = builder.start();
            process.getOutputStream().close();
        } catch (IOException notInstalled) {
            return Optional.empty();
        }
        CompletableFuture<String> out = drain(process.getInputStream());
        CompletableFuture<String> err = drain(process.getErrorStream());
        boolean ended = process.onExit()
                .thenApply(any -> true)
                .completeOnTimeout(false, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        if (!ended) {
            process.destroyForcibly();
            return Optional.of(new Program(-1, "", "no answer in " + PATIENCE.toSeconds() + " seconds"));
        }
        return Optional.of(new Program(process.exitValue(), out.join(), err.join()));
    }

    public boolean succeeded() {
        return code == 0;
    }

    /** Why it failed, on one line. */
    public String complaint() {
        return (err.isBlank() ? out : err).strip().replaceAll("\\s*\\R\\s*", " ");
    }

    private static CompletableFuture<String> drain(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (stream) {
                        return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                work -> new Thread(work, "sluice-pipe").start());
    }
}

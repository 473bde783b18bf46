package org.sluice.experiments.store;

import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;

/**
 * What stopped a piece of work. The next run tries it again.
 *
 * @param message what went wrong
 * @param faultInInput whether the user's files or options are the cause
 * @param trace the stack trace of what may be a programming error
 */
public record Failure(
        String message, boolean faultInInput, @Nullable String trace) {
    /** Its message says all. */
    private static final class Thrown extends RuntimeException {
        private Thrown(String message) {
            super(message);
        }
    }

    /**
     * {@return an exception or error as a failure}
     * @param problem what was thrown
     */
    public static Failure of(Throwable problem) {
        return switch (problem) {
            case InputException _, InvalidPathException _ ->
                new Failure(String.valueOf(problem.getMessage()), true, null);
            case Thrown _, UncheckedIOException _ -> new Failure(String.valueOf(problem.getMessage()), false, null);
            case OutOfMemoryError _ ->
                new Failure(
                        String.format(
                                Locale.ROOT,
                                "out of memory (%s) with a heap of %,d MB. Allow more (SLUICE_JAVA_OPTS=-Xmx32g, or submit's --mem),"
                                        + " read fewer files, or train on fewer rows (--set prepare.max_class_rows=50000). Finished work is kept.",
                                problem.getMessage(),
                                Runtime.getRuntime().maxMemory() >> 20),
                        false,
                        null);
            default ->
                new Failure(
                        problem.toString().lines().findFirst().orElse(""),
                        false,
                        ExceptionUtils.getStackTrace(problem));
        };
    }

    /**
     * {@return several failures as one exception, which blames the input only if each of them does}
     * @param failures the failures to join
     */
    public static RuntimeException thrown(Collection<Failure> failures) {
        String text = failures.stream().map(Failure::account).distinct().collect(Collectors.joining("\n"));
        return failures.stream().allMatch(Failure::faultInInput) ? new InputException(text) : new Thrown(text);
    }

    /** {@return the message, and the stack trace below it} */
    public String account() {
        return message + (trace == null ? "" : "\n" + trace.stripTrailing());
    }

    /**
     * {@return the same, saying which work it stopped}
     * @param work that work's name
     */
    public Failure in(String work) {
        return new Failure(work + " failed: " + message, faultInInput, trace);
    }
}

package org.sluice.core;

/** Where long work reports progress, and anything it left out, capped or assumed. Called from many threads. */
@FunctionalInterface
public interface Monitor {
    Monitor SILENT = message -> {};

    /** One sentence for the user. A study prints it and keeps it with the results. */
    void note(String message);

    /** Starts a progress bar; {@code total} is -1 when unknown. */
    default Task task(String title, long total) {
        return steps -> {};
    }

    /** One progress bar. */
    @FunctionalInterface
    interface Task extends AutoCloseable {
        void advance(long steps);

        /** Short text beside the bar. */
        default void status(String text) {}

        @Override
        default void close() {}
    }
}

package org.sluice.core;

/** Where long work reports progress, and anything it left out, capped or assumed. Called from many threads. */
@FunctionalInterface
public interface Monitor {
    /** Ignores everything. */
    Monitor SILENT = message -> {};

    /**
     * One sentence for the user. A study prints it and keeps it with the results.
     *
     * @param message the sentence
     */
    void note(String message);

    /**
     * Starts a progress bar.
     *
     * @param title what is being done
     * @param total the number of steps, or -1 when it is unknown
     * @return the bar, to be closed when the work ends
     */
    default Task task(String title, long total) {
        return steps -> {};
    }

    /** One progress bar. */
    @FunctionalInterface
    interface Task extends AutoCloseable {
        /**
         * Moves the bar on.
         *
         * @param steps how many more steps are done
         */
        void advance(long steps);

        /**
         * Shows short text beside the bar.
         *
         * @param text replaces any earlier text
         */
        default void status(String text) {}

        @Override
        default void close() {}
    }
}

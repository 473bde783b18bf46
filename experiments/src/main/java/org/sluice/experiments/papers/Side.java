package org.sluice.experiments.papers;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sluice.experiments.study.Study;

/**
 * A comparison beside a paper's main protocol.
 *
 * @param folder its folder inside the main results
 * @param change turns the main study into this one
 * @param warning why its scores must not be trusted, if it leaks on purpose
 * @param optional data that does not allow it is noted, and is no fault
 */
public record Side(
        String folder, Consumer<Study> change, @Nullable String warning, boolean optional) {
    /**
     * Makes a side that must run.
     *
     * @param folder its folder inside the main results
     * @param change turns the main study into this one
     */
    public Side(String folder, Consumer<Study> change) {
        this(folder, change, null);
    }

    /**
     * Makes a side whose report carries a warning.
     *
     * @param folder its folder inside the main results
     * @param change turns the main study into this one
     * @param warning why its scores must not be trusted
     */
    public Side(String folder, Consumer<Study> change, @Nullable String warning) {
        this(folder, change, warning, false);
    }

    /**
     * Makes a side that is left out, with a note, if the data does not allow it.
     *
     * @param folder its folder inside the main results
     * @param change turns the main study into this one
     * @return the side
     */
    public static Side wherePossible(String folder, Consumer<Study> change) {
        return new Side(folder, change, null, true);
    }
}

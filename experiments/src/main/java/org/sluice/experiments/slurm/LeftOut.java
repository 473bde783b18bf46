package org.sluice.experiments.slurm;

import java.util.Optional;
import org.sluice.core.Checksums;
import org.sluice.experiments.store.ResultsFolder;

/**
 * An optional side that the data did not allow. Only a job can find that out, so it is kept for the next {@code submit}.
 *
 * @param look the side's {@link ClusterStudy#look()} at the time
 * @param note what the user is told
 */
record LeftOut(String look, String note) {
    /** Nothing, if the side has been run since. */
    static Optional<LeftOut> of(ResultsFolder main, String side) {
        return Submission.journal(main)
                .find(name(side), LeftOut.class)
                .filter(any -> main.inner(side).study().isEmpty());
    }

    void record(ResultsFolder main, String side) {
        Submission.journal(main).record(name(side), this);
    }

    private static String name(String side) {
        return "left-out-" + Checksums.ofText(side).substring(0, 16);
    }
}

package org.sluice.core.split;

import org.sluice.core.data.Dataset;

/**
 * Rows to learn from, and rows marked {@link Dataset#heldOut()} to score on.
 *
 * @param train the rows to learn from
 * @param test the rows to score on
 */
public record Split(Dataset train, Dataset test) {
    /** Marks the test rows as held out. */
    public Split {
        test = test.heldOut();
    }
}

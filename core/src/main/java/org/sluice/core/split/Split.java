package org.sluice.core.split;

import org.sluice.core.data.Dataset;

/** Rows to learn from, and rows marked {@link Dataset#heldOut()} to score on. */
public record Split(Dataset train, Dataset test) {
    public Split {
        test = test.heldOut();
    }
}

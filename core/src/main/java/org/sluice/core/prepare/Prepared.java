package org.sluice.core.prepare;

import org.sluice.core.data.Dataset;
import org.sluice.core.learn.CategoryEncoding;

/** A {@link Preparation} fitted on some training rows. Thread-safe. */
public interface Prepared {
    /** The training rows, transformed and resampled; dense and finite. */
    Dataset trainingRows(CategoryEncoding encoding);

    /** Gives any other rows the features of {@link #trainingRows}. */
    Transformer transformer(CategoryEncoding encoding);
}

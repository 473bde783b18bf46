package org.sluice.core.prepare;

import org.sluice.core.data.Dataset;
import org.sluice.core.learn.CategoryEncoding;

/** A {@link Preparation} fitted on some training rows. Thread-safe. */
public interface Prepared {
    /**
     * {@return the training rows, transformed and resampled; dense and finite}
     * @param encoding how the learner wants its categories
     */
    Dataset trainingRows(CategoryEncoding encoding);

    /**
     * {@return what gives any other rows the features of {@link #trainingRows}}
     * @param encoding how the learner wants its categories
     */
    Transformer transformer(CategoryEncoding encoding);
}

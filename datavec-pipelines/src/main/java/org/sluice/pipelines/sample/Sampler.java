package org.sluice.pipelines.sample;

import org.sluice.core.data.Dataset;

/** Changes which training rows a learner sees. Refuses held-out rows. */
public interface Sampler {
    /**
     * Resamples or weighs rows. The same seed gives the same rows at any number of threads.
     *
     * @param train the training rows
     * @param seed decides every random choice
     * @return the rows to learn from
     */
    Dataset resample(Dataset train, long seed);
}

package org.sluice.pipelines.sample;

import org.sluice.core.data.Dataset;

/** Changes which training rows a learner sees. Refuses held-out rows. */
public interface Sampler {
    /** The same seed gives the same rows at any number of threads. */
    Dataset resample(Dataset train, long seed);
}

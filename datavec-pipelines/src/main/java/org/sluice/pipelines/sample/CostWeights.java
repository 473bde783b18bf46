package org.sluice.pipelines.sample;

import org.sluice.core.data.Dataset;
import org.sluice.core.learn.ClassWeights;

/**
 * Cost-sensitive learning: keeps the rows, and weighs each by (size of its class)^-power, to a mean of 1. A power of 1
 * is scikit-learn's {@code balanced}.
 *
 * @param power 0 leaves the rows equal, and 1 makes all classes weigh the same
 */
public record CostWeights(double power) implements Sampler {
    @Override
    public Dataset resample(Dataset train, long seed) {
        train.requireTrainable();
        return train.withWeights(ClassWeights.perRow(train, power));
    }
}

package org.sluice.pipelines.sample;

import org.sluice.core.data.Dataset;
import org.sluice.core.data.SwapNoise;

/**
 * Brings each smaller attack class up to {@code rows} rows with the cascade's {@link SwapNoise} copies.
 *
 * @param rows the size that smaller attack classes grow to
 */
public record NoiseOverSampler(int rows) implements Sampler {
    @Override
    public Dataset resample(Dataset train, long seed) {
        train.requireTrainable();
        RandomOverSampler.requireRoom(train.rowsByClass(), rows);
        return new SwapNoise(rows, SwapNoise.USUAL_SHARE).resample(train, seed);
    }
}

package org.sluice.pipelines.sample;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;

/** Keeps a random part of the large classes. The result is a view, in the rows' own order. */
public final class UnderSampler implements Sampler {
    private final IntBinaryOperator keptOfSizeAndTotal;

    private UnderSampler(IntBinaryOperator keptOfSizeAndTotal) {
        this.keptOfSizeAndTotal = keptOfSizeAndTotal;
    }

    /**
     * {@return a sampler with one limit for all classes}
     * @param rows the most rows to keep of each, at least 1
     */
    public static UnderSampler fixed(int rows) {
        if (rows < 1) {
            throw new InputException("Under-sampling must keep at least 1 row of a class, not " + rows + ".");
        }
        return new UnderSampler((size, total) -> Math.min(size, rows));
    }

    /**
     * {@return a sampler that keeps N(1 - sqrt(s)/2) rows of a class with N rows and share s} This reconstructs the
     * skewed ratio of Bulavas et al. from their prose.
     */
    public static UnderSampler skewed() {
        return new UnderSampler((size, total) -> (int) Math.round(size * (1 - Math.sqrt((double) size / total) / 2)));
    }

    @Override
    public Dataset resample(Dataset train, long seed) {
        train.requireTrainable();
        int[] sizes = train.classCounts();
        int[] wanted = Arrays.stream(sizes)
                .map(size -> keptOfSizeAndTotal.applyAsInt(size, train.rows()))
                .toArray();
        if (Arrays.equals(sizes, wanted)) {
            return train;
        }
        // Selection sampling: one pass, and no array of all the rows.
        SplittableRandom random = new SplittableRandom(seed);
        int[] labels = train.labels();
        int[] kept = new int[Arrays.stream(wanted).sum()];
        for (int row = 0, count = 0; count < kept.length; row++) {
            int label = labels[row];
            if (random.nextInt(sizes[label]--) < wanted[label]) {
                wanted[label]--;
                kept[count++] = row;
            }
        }
        return train.select(kept);
    }
}

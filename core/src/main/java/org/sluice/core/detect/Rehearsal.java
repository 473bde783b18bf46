package org.sluice.core.detect;

import org.sluice.core.Lazy;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;

/**
 * Training rows, divided to show how a detector does on rows that it did not learn from. A learner that {@linkplain
 * Algorithm#memorises memorises} its rows is too sure of them, so a stand-in learns from some and is judged on the others.
 */
final class Rehearsal {
    /** Rows of a class that are judged, at most. */
    static final int MOST_JUDGED = 10_000;

    private static final int MOST_LEARNED = 4000;
    private static final double LEARNED_SHARE = 2 / 3.0;

    private final Dataset train;
    private final long seed;
    private final Lazy<Split> division;

    Rehearsal(Dataset train, long seed) {
        this.train = train;
        this.seed = seed;
        division = new Lazy<>(() -> Splitter.RANDOM.holdOut(
                ClassSamples.draw(train, size -> 3 * MOST_JUDGED, seed), 1 - LEARNED_SHARE, seed));
    }

    long seed() {
        return seed;
    }

    /** The rows that a stand-in learns from. They hold every class. */
    Dataset learned() {
        return ClassSamples.draw(division.get().train(), size -> MOST_LEARNED, seed);
    }

    Dataset judged() {
        return division.get().test();
    }

    /** For a sample of the {@code candidates}, what each row weighs so that the classes have their shares of all training rows. */
    float[] weights(Dataset sample, Dataset candidates) {
        int[] sizes = train.classCounts();
        int[] drawn = sample.classCounts();
        double scale = Math.min(1, candidates.rows() / (double) train.rows());
        int[] labels = sample.labels();
        float[] weights = new float[labels.length];
        for (int row = 0; row < labels.length; row++) {
            weights[row] = (float) (scale * sizes[labels[row]] / drawn[labels[row]]);
        }
        return weights;
    }
}

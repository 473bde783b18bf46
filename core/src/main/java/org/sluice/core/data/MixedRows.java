package org.sluice.core.data;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Makes attack rows that take from 5% to 95% of their features from one benign row. A learner that has to flag them cannot call a
 * row benign on the strength of a few features, which is how most unseen attacks get through.
 */
public final class MixedRows {
    private static final double LEAST_SHARE = 0.05;

    private final Dataset train;
    private final int[] benign;
    private final int[][] attacks;

    /** {@code train} has benign rows, and rows of at least one attack. */
    public MixedRows(Dataset train) {
        train.requireTrainable();
        this.train = train;
        int[][] byClass = train.rowsByClass();
        int benignLabel = train.schema().benignLabel();
        benign = byClass[benignLabel];
        attacks = Arrays.stream(ArrayUtils.remove(byClass, benignLabel))
                .filter(rows -> rows.length > 0)
                .toArray(int[][]::new);
    }

    /** The {@code kept} training rows, then {@code count} mixed ones. The attacks take turns to be their parents. */
    public Dataset after(int[] kept, int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int first = random.nextInt(attacks.length);
        int[] parents = IntStream.range(0, count)
                .map(row -> anyOf(attacks[(first + row) % attacks.length], random))
                .toArray();
        int[] donors =
                IntStream.range(0, count).map(row -> anyOf(benign, random)).toArray();
        double[] shares = random.doubles(count, LEAST_SHARE, 1 - LEAST_SHARE).toArray();
        return new Swaps(parents, donors, shares).after(train, kept, seed);
    }

    private static int anyOf(int[] rows, SplittableRandom random) {
        return rows[random.nextInt(rows.length)];
    }
}

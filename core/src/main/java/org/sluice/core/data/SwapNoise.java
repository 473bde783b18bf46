package org.sluice.core.data;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Brings each smaller attack class up to {@code rows} rows with disguised copies: each takes some of its features from
 * one benign row. A few rows of an attack differ from benign traffic in many ways, and a learner would settle for any one
 * of them. With the copies it has to use several.
 *
 * <p>Without benign rows, the largest class stands in for them. New rows come last, and carry their parent's weight.
 *
 * @param share the mean share of features that a copy takes; each copy's own is drawn evenly from 0 to twice this
 */
public record SwapNoise(int rows, double share) {
    public static final double USUAL_SHARE = 0.2;

    public Dataset resample(Dataset train, long seed) {
        return resample(train, 1, seed);
    }

    /** Adds {@code sets} times as many copies, for learners that want a set each. */
    public Dataset resample(Dataset train, int sets, long seed) {
        train.requireTrainable();
        int[][] byClass = train.rowsByClass();
        int donorClass = donorClass(train.schema().benignLabel(), byClass);
        int[] parents = IntStream.range(0, byClass.length)
                .filter(label -> label != donorClass && byClass[label].length > 0 && byClass[label].length < rows)
                .flatMap(label -> IntStream.range(0, sets * (rows - byClass[label].length))
                        .map(copy -> byClass[label][copy % byClass[label].length]))
                .toArray();
        SplittableRandom random = new SplittableRandom(seed);
        int[] donors = random.ints(parents.length, 0, byClass[donorClass].length)
                .map(position -> byClass[donorClass][position])
                .toArray();
        double[] shares = random.doubles(parents.length).map(u -> 2 * share * u).toArray();

        return new Swaps(parents, donors, shares).after(train, Indices.range(0, train.rows()), seed);
    }

    private static int donorClass(int benign, int[][] byClass) {
        return benign >= 0 && byClass[benign].length > 0
                ? benign
                : Indices.sortedBy(byClass.length, label -> -byClass[label].length)[0];
    }
}

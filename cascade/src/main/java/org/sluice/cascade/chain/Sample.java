package org.sluice.cascade.chain;

import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.sluice.cascade.filter.Examples;
import org.sluice.cascade.filter.Rows;

/** Builds a small weighted sample of the pool, class by class, for one network to learn from. */
final class Sample {
    private final Pool pool;
    private final double[] classCosts;
    private final IntStream.Builder rows = IntStream.builder();
    private final DoubleStream.Builder costs = DoubleStream.builder();

    /** Each class's rows together will cost its entry in {@code classCosts}. */
    Sample(Pool pool, double[] classCosts) {
        this.pool = pool;
        this.classCosts = classCosts;
    }

    /** Keeps about {@code size} of a class's rows, all equally likely. */
    void drawEvenly(int label, int size, SplittableRandom random) {
        double chance = size / (double) pool.of(label).size();
        draw(label, position -> chance, random);
    }

    /** Keeps each of a class's rows with its own chance, and raises its cost to make up for those left out. */
    void draw(int label, IntToDoubleFunction chanceAtPosition, SplittableRandom random) {
        Rows members = pool.of(label);
        double cost = classCosts[label] / members.size();
        float[] weights = pool.rows().isWeighted() ? pool.rows().weights() : null;
        // Systematic sampling: one random start, then a row each time the chances add up to one more.
        double untilNext = random.nextDouble();
        for (int position = 0; position < members.size(); position++) {
            double chance = Math.min(1, chanceAtPosition.applyAsDouble(position));
            untilNext -= chance;
            if (untilNext < 0) {
                untilNext++;
                int row = members.index(position);
                rows.add(row);
                costs.add((weights == null ? cost : cost * weights[row]) / chance);
            }
        }
    }

    Examples examples(int positive) {
        double[] drawn = costs.build().toArray();
        return new Examples(pool.rows(), rows.build().toArray(), positive, position -> drawn[position]);
    }
}

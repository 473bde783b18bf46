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
    private final double weightPower;
    private final IntStream.Builder rows = IntStream.builder();
    private final DoubleStream.Builder costs = DoubleStream.builder();

    /** A row costs (size of its class)^−weightPower. */
    Sample(Pool pool, double weightPower) {
        this.pool = pool;
        this.weightPower = weightPower;
    }

    /** About {@code size} rows of each class, all equally likely. */
    static Examples uniform(
            Pool pool, int positive, int[] classes, int size, double weightPower, SplittableRandom random) {
        Sample sample = new Sample(pool, weightPower);
        for (int label : classes) {
            double chance = size / (double) pool.of(label).size();
            sample.draw(label, position -> chance, random);
        }
        return sample.examples(positive);
    }

    /** Keeps each of a class's rows with its own chance, and raises its cost to make up for those left out. */
    void draw(int label, IntToDoubleFunction chanceAtPosition, SplittableRandom random) {
        Rows members = pool.of(label);
        double cost = StrictMath.pow(pool.classSize(label), 1 - weightPower) / members.size();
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

package org.sluice.cascade.chain;

import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.sluice.cascade.filter.Columns;
import org.sluice.cascade.filter.Examples;
import org.sluice.cascade.filter.TiledRows;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.MixedRows;

/** Builds a small weighted sample of the pool, class by class, for one network to learn from. */
final class MemberSample {
    private final Pool pool;
    /** What is left for each class's training rows. */
    private final double[] classCosts;

    private final IntStream.Builder rows = IntStream.builder();
    private final DoubleStream.Builder costs = DoubleStream.builder();

    /** Each class's rows together will cost its entry in {@code classCosts}. */
    MemberSample(Pool pool, double[] classCosts) {
        this.pool = pool;
        this.classCosts = classCosts.clone();
    }

    /** Adds a member's noisy copies of a class, which take part of its cost. Comes before the class's own rows. */
    void addCopies(int label, int member, int wanted) {
        int size = pool.of(label).size();
        int[] copies = pool.copies().forMember(member, label, size, wanted);
        double realShare = pool.copies().realShare(label, size);
        for (int row : copies) {
            add(row, classCosts[label] * (1 - realShare) / copies.length);
        }
        classCosts[label] *= realShare;
    }

    /** Keeps about {@code size} of a class's rows, all equally likely. */
    void drawEvenly(int label, int size, SplittableRandom random) {
        double chance = size / (double) pool.of(label).size();
        draw(label, position -> chance, random);
    }

    /** Keeps about {@code wanted} of a class's rows, {@code hardShare} of them in proportion to their errors. */
    void drawHard(int label, int wanted, double hardShare, float[] errors, SplittableRandom random) {
        double even = errors.length <= wanted ? 1 : wanted * (1 - hardShare) / errors.length;
        double perError = wanted * hardShare / Columns.sum(errors);
        draw(label, position -> even + perError * errors[position], random);
    }

    /** Keeps each of a class's rows with its own chance, and raises its cost to make up for those left out. */
    private void draw(int label, IntToDoubleFunction chanceAtPosition, SplittableRandom random) {
        TiledRows members = pool.of(label);
        double cost = classCosts[label] / members.size();

        // Systematic sampling: one random start, then a row each time the chances add up to one more.
        double untilNext = random.nextDouble();
        for (int position = 0; position < members.size(); position++) {
            double chance = Math.min(1, chanceAtPosition.applyAsDouble(position));
            untilNext -= chance;
            if (untilNext < 0) {
                untilNext++;
                add(members.index(position), cost / chance);
            }
        }
    }

    private void add(int row, double cost) {
        rows.add(row);
        costs.add(pool.rows().isWeighted() ? cost * pool.rows().weights()[row] : cost);
    }

    Examples examples(int positive) {
        double[] drawn = costs.build().toArray();
        return new Examples(pool.rows(), rows.build().toArray(), positive, position -> drawn[position]);
    }

    /** The benign rows against the others and {@code count} mixed rows, which together cost {@code cost}. */
    Examples withMixedRows(MixedRows mixer, int count, double cost, long seed) {
        double[] drawn = costs.build().toArray();
        Dataset all = mixer.after(rows.build().toArray(), count, seed);
        return new Examples(
                all,
                Indices.range(0, all.rows()),
                all.schema().benignLabel(),
                position -> position < drawn.length ? drawn[position] : cost / count);
    }
}

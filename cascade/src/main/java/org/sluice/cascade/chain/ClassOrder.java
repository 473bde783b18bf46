package org.sluice.cascade.chain;

import java.util.List;
import java.util.SplittableRandom;
import org.sluice.cascade.filter.Examples;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.cascade.filter.Logistic;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Indices;

/** Orders the classes so that the easiest to tell from the others is filtered out first. */
final class ClassOrder {
    private static final int PROBE_NEURONS = 4;
    private static final int PROBE_ROWS = 150;

    private ClassOrder() {}

    static int[] easiestFirst(Pool pool, Growth growth, long seed) {
        List<Double> difficulties = Parallel.map(
                pool.classes(),
                label -> difficulty(pool, label, growth, new SplittableRandom(Seeds.derive(seed, label))));
        return Indices.sortedBy(pool.classes(), difficulties::get);
    }

    /** A tiny filter's errors on this class against all others, with each class counting the same. */
    private static double difficulty(Pool pool, int label, Growth growth, SplittableRandom random) {
        Examples examples = Sample.uniform(pool, label, Indices.range(0, pool.classes()), PROBE_ROWS, 1, random);
        FilterNetwork probe = growth.probe(PROBE_NEURONS).grow(examples, pool.bins(), random);
        double difficulty = 0;
        for (int other = 0; other < pool.classes(); other++) {
            float[] errors = Logistic.of(probe.outputs(pool.of(other)), other == label ? -1 : 1);
            difficulty += Logistic.sum(errors) / errors.length;
        }
        return difficulty;
    }
}

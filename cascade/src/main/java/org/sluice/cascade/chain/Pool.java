package org.sluice.cascade.chain;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.sluice.cascade.filter.Rows;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;

/**
 * The training rows that a cascade looks at: at most a fixed number of each class, so that the time of a fit hardly
 * grows with the benign class. Rows are grouped by class.
 */
final class Pool {
    private final Dataset rows;
    private final int[] classSizes;
    private final List<Rows> byClass;
    private final Bins bins;

    Pool(Dataset train, int mostPerClass, long seed) {
        int[][] all = train.rowsByClass();
        classSizes = Arrays.stream(all).mapToInt(members -> members.length).toArray();
        int[] chosen = IntStream.range(0, all.length)
                .flatMap(label -> Arrays.stream(
                        Seeds.sample(all[label], mostPerClass, new SplittableRandom(Seeds.derive(seed, label)))))
                .toArray();
        rows = train.select(chosen).dense();
        int[][] members = rows.rowsByClass();
        byClass = Parallel.map(members.length, label -> new Rows(rows, members[label]));
        bins = new Bins(rows);
    }

    Dataset rows() {
        return rows;
    }

    Bins bins() {
        return bins;
    }

    int classes() {
        return classSizes.length;
    }

    Rows of(int label) {
        return byClass.get(label);
    }

    /** The size of a class among all training rows. */
    int classSize(int label) {
        return classSizes[label];
    }
}

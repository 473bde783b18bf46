package org.sluice.core.data;

import java.util.SplittableRandom;
import org.apache.commons.lang3.ArrayUtils;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;

/**
 * New rows, each a copy of a parent row that takes some of its features from a donor row.
 *
 * @param shares for each new row, the chance that a feature is the donor's
 */
record Swaps(int[] parents, int[] donors, double[] shares) {
    /** The {@code kept} rows of the source, then the new ones, which have their parents' labels and weights. */
    Dataset after(Dataset source, int[] kept, long seed) {
        Dataset grown = source.select(ArrayUtils.addAll(kept, parents));
        float[][] columns = grown.columns();
        Parallel.forEach(columns.length, feature -> {
            SplittableRandom random = new SplittableRandom(Seeds.derive(seed, feature));
            for (int copy = 0; copy < parents.length; copy++) {
                if (random.nextDouble() < shares[copy]) {
                    columns[feature][kept.length + copy] = source.value(donors[copy], feature);
                }
            }
        });
        return grown.withColumns(source.features(), columns);
    }
}

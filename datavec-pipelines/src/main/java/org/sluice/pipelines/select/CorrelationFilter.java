package org.sluice.pipelines.select;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.sluice.core.data.Dataset;

/**
 * Drops each number whose absolute correlation with an earlier, kept one is above {@code most}. Categories stay.
 *
 * @param most the highest absolute correlation that may stay, up to 1
 */
public record CorrelationFilter(double most) implements Selector {
    @Override
    public int[] select(Dataset train) {
        Correlations correlations = Correlations.of(train);
        double[][] matrix = correlations.matrix();
        BitSet dropped = new BitSet();
        for (int later = 0; later < matrix.length; later++) {
            double[] row = matrix[later];
            dropped.set(
                    later,
                    IntStream.range(0, later).anyMatch(kept -> !dropped.get(kept) && Math.abs(row[kept]) > most));
        }
        return correlations.without(dropped, train.width());
    }
}

package org.sluice.pipelines.sample;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.sluice.core.InputException;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.pipelines.table.Limits;

/**
 * Brings each smaller class up to {@code rows} rows by repeating random ones. The new rows come last, class by class.
 *
 * @param rows the size that smaller classes grow to
 */
public record RandomOverSampler(int rows) implements Sampler {
    @Override
    public Dataset resample(Dataset train, long seed) {
        return train.select(rowsOf(train, seed));
    }

    /** Every row, then the repeated ones. */
    int[] rowsOf(Dataset train, long seed) {
        train.requireTrainable();
        IntStream.Builder chosen = IntStream.builder();
        IntStream.range(0, train.rows()).forEach(chosen);
        int[][] byClass = train.rowsByClass();
        requireRoom(byClass, rows);
        for (int label = 0; label < byClass.length; label++) {
            int[] members = byClass[label];
            SplittableRandom random =
                    new SplittableRandom(Seeds.derive(seed, train.classes().get(label)));
            for (int size = members.length; size > 0 && size < rows; size++) {
                chosen.add(members[random.nextInt(members.length)]);
            }
        }
        return chosen.build().toArray();
    }

    static void requireRoom(int[][] byClass, int rows) {
        long total = Arrays.stream(byClass)
                .filter(members -> members.length > 0)
                .mapToLong(members -> Math.max(members.length, rows))
                .sum();
        if (total > Limits.ROWS) {
            throw new InputException("Over-sampling to " + rows + " rows a class would pass the limit of " + Limits.ROWS
                    + " rows. Lower prepare.oversample_to.");
        }
    }
}

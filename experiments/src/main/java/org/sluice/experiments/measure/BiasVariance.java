package org.sluice.experiments.measure;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.split.Split;

/**
 * Domingos' (2000) decomposition of 0-1 loss, over refits on bootstrap samples of the training rows.
 *
 * @param plain every test row counts the same
 * @param balanced every class counts the same
 */
public record BiasVariance(int refits, Parts plain, Parts balanced) {
    public static final int ROWS_OF_A_CLASS = 2_000;

    /**
     * A row's main prediction is the one that most refits give.
     *
     * @param loss how often a refit is wrong
     * @param bias how often the main prediction is wrong
     * @param variance how often a refit departs from the main prediction
     */
    public record Parts(double loss, double bias, double variance) {
        /** What variance adds to the loss. It lowers the loss on rows whose main prediction is wrong. */
        public double netVariance() {
            return loss - bias;
        }
    }

    static BiasVariance measure(Refit refit, Split split, int refits, long seed) {
        ScoredRows scored = ScoredRows.of(split.test(), ROWS_OF_A_CLASS, seed);
        int size = split.train().rows();
        int[][] predictions = new int[refits][];
        for (int i = 0; i < refits; i++) {
            SplittableRandom random = new SplittableRandom(Seeds.derive(seed, i));
            Dataset sample =
                    split.train().select(random.ints(size, 0, size).sorted().toArray());
            predictions[i] = scored.predictions(refit.fit(sample, random.nextLong()));
        }
        return decompose(scored.rows().labels(), predictions, split.test().classCounts());
    }

    /** {@code predictions[refit][row]}; the rows are a sample of classes with {@code classSizes} rows. */
    static BiasVariance decompose(int[] truth, int[][] predictions, int[] classSizes) {
        int[][] members = Indices.byKey(truth, classSizes.length);
        int[] present = Indices.where(members.length, label -> members[label].length > 0);
        List<Parts> ofClass = Arrays.stream(present)
                .mapToObj(label -> mean(
                        Arrays.stream(members[label])
                                .mapToObj(row -> ofRow(label, predictions, row))
                                .toList(),
                        row -> 1))
                .toList();
        return new BiasVariance(predictions.length, mean(ofClass, i -> classSizes[present[i]]), mean(ofClass, i -> 1));
    }

    /** Of tied predictions the earliest refit's is the main one, so that the order of the classes has no effect. */
    private static Parts ofRow(int truth, int[][] predictions, int row) {
        Map<Integer, Integer> votes = new LinkedHashMap<>();
        Arrays.stream(predictions).forEach(refit -> votes.merge(refit[row], 1, Integer::sum));
        Map.Entry<Integer, Integer> main = Collections.max(votes.entrySet(), Map.Entry.comparingByValue());
        double refits = predictions.length;
        return new Parts(
                1 - votes.getOrDefault(truth, 0) / refits,
                main.getKey() == truth ? 0 : 1,
                1 - main.getValue() / refits);
    }

    private static Parts mean(List<Parts> parts, IntToDoubleFunction weight) {
        double total = IntStream.range(0, parts.size()).mapToDouble(weight).sum();
        ToDoubleFunction<ToDoubleFunction<Parts>> mean = part -> IntStream.range(0, parts.size())
                        .mapToDouble(i -> weight.applyAsDouble(i) * part.applyAsDouble(parts.get(i)))
                        .sum()
                / total;
        return new Parts(
                mean.applyAsDouble(Parts::loss), mean.applyAsDouble(Parts::bias), mean.applyAsDouble(Parts::variance));
    }
}

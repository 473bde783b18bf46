package org.sluice.pipelines.inspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;
import org.sluice.pipelines.table.Cells;

/**
 * The feature that best tells the classes apart on its own. Each half of a sample predicts the other: a row takes the
 * class of the rows with its value or, for a number that none has, the nearest values. Classes vote with equal weight.
 *
 * @param balancedAccuracy that rule's mean recall on the held-out rows
 * @param classes how many classes were judged: those with at least ten rows. Chance is one over this
 */
public record StrongestFeature(String feature, double balancedAccuracy, int classes) {
    private static final double NEARLY_ALL = 0.95;

    /** The rows on each side that vote on a number which no row has. */
    private static final int NEIGHBOURS = 2;

    /** Takes raw rows, and looks at up to 400 of each class. Empty unless two classes have ten rows. */
    public static Optional<StrongestFeature> in(Dataset data) {
        Dataset all = EvenSample.of(data);
        int[] sizes = all.classCounts();
        Dataset sample = all.where(row -> sizes[all.labels()[row]] >= EvenSample.FEWEST_ROWS);
        int classes = sample.classSizes().size();
        if (classes < 2) {
            return Optional.empty();
        }
        List<Split> halves = Splitter.RANDOM.folds(sample, 2, 1);
        return Parallel.map(
                        data.width(),
                        j -> new StrongestFeature(
                                data.features().get(j).name(), score(halves, j, sizes) / classes, classes))
                .stream()
                .max(Comparator.comparingDouble(StrongestFeature::balancedAccuracy));
    }

    /** Whether the score is 0.95 or more, so that a model's high score says little about the model. */
    public boolean givesClassesAway() {
        return balancedAccuracy >= NEARLY_ALL;
    }

    /** The finding in words, without a full stop. */
    public String describe() {
        return String.format(
                Locale.ROOT,
                "%s alone %s: balanced accuracy %.3f on held-out rows, where chance is %.3f",
                Cells.shown(feature),
                givesClassesAway() ? "nearly gives the classes away" : "does best",
                balancedAccuracy,
                1.0 / classes);
    }

    /** The sum of the classes' recalls. */
    private static double score(List<Split> halves, int column, int[] sizes) {
        List<long[]> sorted =
                halves.stream().map(half -> byValue(half.train(), column)).toList();
        boolean ordered = !halves.getFirst().train().features().get(column).categorical();
        double sum = 0;
        for (int half = 0; half < 2; half++) {
            long[] known = sorted.get(half);
            int[] knownSizes = halves.get(half).train().classCounts();
            int[] votes = new int[sizes.length];
            int from = 0;
            int answer = -1;
            long last = Long.MIN_VALUE;
            for (long row : sorted.get(1 - half)) {
                if (row >> 32 != last) {
                    last = row >> 32;
                    while (from < known.length && known[from] >> 32 < last) {
                        from++;
                    }
                    int to = from;
                    while (to < known.length && known[to] >> 32 == last) {
                        to++;
                    }
                    int reach = ordered && to == from ? NEIGHBOURS : 0;
                    answer = vote(
                            known, Math.max(0, from - reach), Math.min(known.length, to + reach), knownSizes, votes);
                }
                sum += answer == (int) row ? 1.0 / sizes[answer] : 0;
            }
        }
        return sum;
    }

    /** The class with the largest share of its rows in the range, or -1. Leaves {@code votes} at zero. */
    private static int vote(long[] known, int from, int to, int[] sizes, int[] votes) {
        int best = -1;
        for (int i = from; i < to; i++) {
            int label = (int) known[i];
            votes[label]++;
            if (best < 0 || votes[label] * sizes[best] > votes[best] * sizes[label]) {
                best = label;
            }
        }
        for (int i = from; i < to; i++) {
            votes[(int) known[i]] = 0;
        }
        return best;
    }

    /** Each row's value in the upper half, and its label in the lower. */
    private static long[] byValue(Dataset rows, int column) {
        float[] values = rows.column(column);
        int[] labels = rows.labels();
        long[] keys = new long[values.length];
        for (int row = 0; row < keys.length; row++) {
            int bits = Float.floatToIntBits(values[row]);
            keys[row] = ((long) (bits ^ ((bits >> 31) & Integer.MAX_VALUE)) << 32) | labels[row];
        }
        Arrays.sort(keys);
        return keys;
    }
}

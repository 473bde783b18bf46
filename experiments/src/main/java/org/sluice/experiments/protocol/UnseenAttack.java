package org.sluice.experiments.protocol;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.sluice.core.InputException;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Tag;
import org.sluice.core.metrics.Metric;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;
import org.sluice.search.Folds;

/**
 * Each attack takes a turn outside training, with all its rows. The other classes are split at random, in the same way in
 * every turn. A search's folds leave out some of the remaining attacks.
 */
record UnseenAttack(double testShare) implements Protocol {
    @Override
    public String name() {
        return Protocols.UNSEEN_ATTACK;
    }

    @Override
    public Metric objective() {
        return Metric.UNSEEN_AT_1PCT;
    }

    @Override
    public List<Case> cases(Dataset rows, Repeat repeat) {
        int[] attacks = attacks(rows);
        if (rows.schema().benignLabel() < 0 || attacks.length < 2) {
            throw new InputException("--split " + name()
                    + " needs a benign class and at least two attacks, so that one is left to train on."
                    + (rows.schema().benignLabel() < 0
                            ? " Name the benign class with --benign."
                            : " These rows have " + attacks.length + "."));
        }
        Dataset numbered = numbered(rows);
        Split random = Splitter.RANDOM.holdOut(numbered, testShare, repeat.seed("split"));
        return Arrays.stream(attacks)
                .mapToObj(attack -> new Case(
                        rows.classes().get(attack),
                        without(rows, numbered, random, label -> label == attack),
                        "Each attack in turn left out of training, and the other classes split at random",
                        Splitter.RANDOM,
                        UnseenAttack::folds))
                .toList();
    }

    private static Folds folds(Dataset train, int count, boolean shuffled, Preparation preparation, long seed) {
        int[] attacks = attacks(train);
        Seeds.shuffleFront(attacks, attacks.length, new SplittableRandom(seed));
        int groups = Math.min(count, attacks.length);
        Dataset numbered = numbered(train);
        List<Split> random = Folds.splits(numbered, Splitter.RANDOM, count, shuffled, seed);
        return Folds.of(
                train,
                IntStream.range(0, count)
                        .mapToObj(fold -> without(
                                train,
                                numbered,
                                random.get(fold),
                                label -> groups > 1
                                        && ArrayUtils.contains(attacks, label)
                                        && ArrayUtils.indexOf(attacks, label) % groups == fold % groups))
                        .toList(),
                preparation,
                seed);
    }

    /** Moves the rows of some classes to the test side, and with them any rows of equal features. */
    private static Split without(Dataset rows, Dataset numbered, Split split, IntPredicate leftOut) {
        int[] labels = rows.labels();
        int[] twins = Objects.requireNonNull(numbered.tag(Tag.TWIN));
        BitSet tested = new BitSet();
        Arrays.stream(Objects.requireNonNull(split.test().tag(Tag.TWIN))).forEach(tested::set);
        IntStream.range(0, labels.length)
                .filter(row -> leftOut.test(labels[row]))
                .forEach(row -> tested.set(twins[row]));
        return new Split(rows.where(row -> !tested.get(twins[row])), rows.where(row -> tested.get(twins[row])));
    }

    /** Where duplicates were kept, each row is its own twin. */
    private static Dataset numbered(Dataset rows) {
        return rows.tag(Tag.TWIN) != null ? rows : rows.withTag(Tag.TWIN, Indices.range(0, rows.rows()));
    }

    private static int[] attacks(Dataset rows) {
        int[] sizes = rows.classCounts();
        return Indices.where(
                sizes.length,
                label -> sizes[label] > 0 && label != rows.schema().benignLabel());
    }
}

package org.sluice.cascade.canid;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.sluice.cascade.filter.Examples;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;

/**
 * What one class's filters have shown of the training rows. Never changed once made.
 *
 * @param known whether it has had a filter
 * @param wrong the rows that its last filter got wrong
 * @param hard the rows that any of its filters got wrong, or nearly so
 */
record HardRows(int label, boolean known, BitSet wrong, BitSet hard) {
    /** A row is hard if y·f is less. Beyond it, a row has under a twentieth of the boosting weight of one on the boundary. */
    private static final float SAFE_MARGIN = 3;

    /** The part of a sample that each side's easy rows get. */
    private static final int EASY_ONE_IN = 8;

    /** For each class, before its first filter. */
    static HardRows[] unknown(int classes) {
        return IntStream.range(0, classes)
                .mapToObj(label -> new HardRows(label, false, new BitSet(), new BitSet()))
                .toArray(HardRows[]::new);
    }

    /** With the outputs of one more filter on these rows. */
    HardRows after(Dataset train, int[] rows, float[] outputs) {
        int[] labels = train.labels();
        HardRows next = new HardRows(label, true, new BitSet(), (BitSet) hard.clone());
        for (int i = 0; i < rows.length; i++) {
            boolean own = labels[rows[i]] == label;
            if (own != (outputs[i] > 0)) {
                next.wrong.set(rows[i]);
            }
            if ((own ? outputs[i] : -outputs[i]) < SAFE_MARGIN) {
                next.hard.set(rows[i]);
            }
        }
        return next;
    }

    int errorsAmong(BitSet rows) {
        BitSet both = (BitSet) wrong.clone();
        both.and(rows);
        return both.cardinality();
    }

    /**
     * At most about {@code size} of the rows: the hard ones, and a few of the easy ones on each side. Each costs as much as the
     * rows that it stands for.
     */
    Examples sample(Dataset train, int[] rows, int size, long seed) {
        int[] labels = train.labels();
        int[] kinds = new int[rows.length];
        Arrays.setAll(kinds, i -> (hard.get(rows[i]) ? 2 : 0) + (labels[rows[i]] == label ? 1 : 0));
        int[][] groups = Indices.byKey(kinds, 4);
        int easy = Math.max(1, size / EASY_ONE_IN);
        int left = Math.max(2, size - 2 * easy);
        int ownHard = Math.min(groups[3].length, Math.max(left / 2, left - groups[2].length));
        int[] most = {easy, easy, left - ownHard, ownHard};
        SplittableRandom random = new SplittableRandom(seed);
        int[] drawn = IntStream.range(0, groups.length)
                .flatMap(kind -> Arrays.stream(Seeds.sample(groups[kind], most[kind], random)))
                .toArray();
        return new Examples(train, Arrays.stream(drawn).map(i -> rows[i]).toArray(), label, position -> {
            int kind = kinds[drawn[position]];
            return Math.max(1, groups[kind].length / (double) most[kind]);
        });
    }
}

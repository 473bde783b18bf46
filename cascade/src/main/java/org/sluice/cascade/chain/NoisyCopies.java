package org.sluice.cascade.chain;

import java.util.Arrays;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.SwapNoise;

/**
 * Where the pool keeps its {@link SwapNoise} copies of small classes. A copy that lost the very feature that makes it an
 * attack is a wrong label, so each member gets copies of its own: the errors that one learns, the others outvote.
 *
 * @param byClass each class's copies among the pool's rows, one set after another
 */
record NoisyCopies(int[][] byClass) {
    /** Further members take the sets again, in turn. */
    static final int SETS = 5;

    /** The training rows keep at least this share of their class's cost. */
    private static final double LEAST_REAL_SHARE = 0.6;

    private static final long MOST_CELLS = 1 << 27;

    /** The noise that was asked for, with fewer copies where very many classes or features would make them too large. */
    static SwapNoise withinMemory(SwapNoise asked, Dataset train, Monitor monitor) {
        long most = MOST_CELLS / ((long) SETS * train.classes().size() * train.width());
        if (asked.rows() <= most) {
            return asked;
        }
        monitor.note("With so many classes and features, cascade filled small classes up to " + most + " rows, not "
                + asked.rows() + " (cascade.noise_rows).");
        return new SwapNoise((int) most, asked.share());
    }

    /** The copies are the rows from {@code first} on. */
    static NoisyCopies of(Dataset rows, int first) {
        return new NoisyCopies(Arrays.stream(rows.rowsByClass())
                .map(members ->
                        Arrays.stream(members).filter(row -> row >= first).toArray())
                .toArray(int[][]::new));
    }

    /** A member's copies of a class of {@code size} rows, thinned alike if it wants fewer rows than there are in all. */
    int[] forMember(int member, int label, int size, int wanted) {
        int inSet = byClass[label].length / SETS;
        int start = member % SETS * inSet;
        long count = Math.max(1, (long) wanted * inSet / (size + inSet));
        return Arrays.copyOfRange(byClass[label], start, start + (int) Math.min(inSet, count));
    }

    /** The share of the cost of a class of {@code size} rows that stays with them. */
    double realShare(int label, int size) {
        return Math.max(LEAST_REAL_SHARE, size / (size + (double) byClass[label].length / SETS));
    }
}

package org.sluice.baselines.tree;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** Sorts a few keys by counting, which has no branch to mispredict. */
final class RankKernel {
    private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;

    /** The room that both arrays need after the last key. */
    static final int SPARE = SPECIES.length();

    private RankKernel() {}

    /** Writes, for each of the first {@code count} keys, how many of them are lower. */
    static void rank(int[] keys, int count, int[] ranks) {
        for (int at = 0; at < count; at += SPECIES.length()) {
            rankVector(keys, at, count, ranks);
        }
    }

    private static void rankVector(int[] keys, int at, int count, int[] ranks) {
        IntVector own = IntVector.fromArray(SPECIES, keys, at);
        IntVector lower = IntVector.zero(SPECIES);
        for (int i = 0; i < count; i++) {
            lower = lower.blend(
                    lower.add(1), IntVector.broadcast(SPECIES, keys[i]).lt(own));
        }
        lower.intoArray(ranks, at);
    }
}

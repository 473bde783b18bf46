package org.sluice.baselines.tree;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** Sorts a few keys by counting, which has no branch to mispredict. */
final class RankKernel {
    private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;

    /** The room that an array of keys needs after the last one. */
    static final int SPARE = SPECIES.length();

    private RankKernel() {}

    /** Writes, for each of the first {@code count} keys, how many of them are lower. */
    static void rank(int[] keys, int count, int[] ranks) {
        IntVector.broadcast(SPECIES, Integer.MAX_VALUE).intoArray(keys, count);
        for (int i = 0; i < count; i++) {
            ranks[i] = 0;
        }
        for (int at = 0; at < count; at += SPECIES.length()) {
            addLower(keys, at, count, ranks);
        }
    }

    private static void addLower(int[] keys, int at, int count, int[] ranks) {
        IntVector others = IntVector.fromArray(SPECIES, keys, at);
        for (int i = 0; i < count; i++) {
            ranks[i] += others.lt(keys[i]).trueCount();
        }
    }
}

package org.sluice.baselines.tree;

/** Row numbers, and beside each its weight and its class, numbered among the classes of its node. */
record Rows(int[] ids, int[] labels, long[] weights) {
    static Rows withRoomFor(int count) {
        return new Rows(new int[count], new int[count], new long[count]);
    }
}

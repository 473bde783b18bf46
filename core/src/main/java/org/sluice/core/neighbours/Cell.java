package org.sluice.core.neighbours;

/** A node of a k-d tree: some points, and the smallest box around them. */
sealed interface Cell {
    Box box();

    /** Corners padded with zeros to whole vectors, and the lowest index of a point inside. */
    record Box(float[] low, float[] high, int firstIndex) {}

    /** {@code values} holds the points feature after feature, and spare room for a block that reads past the end. */
    record Leaf(Box box, int[] indices, float[] values) implements Cell {}

    /** Leaves are numbered from left to right by their first point's place; {@code middle} is where the right starts. */
    record Fork(Box box, int feature, float threshold, int from, int middle, int to, Cell left, Cell right)
            implements Cell {}
}

package org.sluice.core.neighbours;

import java.util.Arrays;
import org.sluice.core.Parallel;
import org.sluice.core.VectorApi;

/** Exact Euclidean neighbours among finite points. Immutable and thread-safe. */
public final class NeighbourIndex {
    private static final int PACKET_QUERIES = 256;

    private final Cell root;
    private final int width;
    private final int size;

    private NeighbourIndex(Cell root, int width, int size) {
        this.root = root;
        this.width = width;
        this.size = size;
    }

    /** Indexes at least one point. The array is not kept. */
    public static NeighbourIndex of(float[] rowMajorPoints, int width) {
        VectorApi.require();
        int size = rowsOf(rowMajorPoints, width);
        if (size == 0) {
            throw new IllegalArgumentException("There are no points to index");
        }
        return new NeighbourIndex(CellBuilder.build(rowMajorPoints, width), width, size);
    }

    public int size() {
        return size;
    }

    /** A copy of the points, as they were given. */
    public float[] points() {
        float[] points = new float[size * width];
        copyPoints(root, points);
        return points;
    }

    /** Each query's {@code k} nearest points, or all points if there are fewer. A query that is a point finds itself. */
    public Neighbours nearest(float[] rowMajorQueries, int k) {
        if (k < 1) {
            throw new IllegalArgumentException("k must be at least 1, not " + k);
        }
        int count = rowsOf(rowMajorQueries, width);
        int kept = Math.min(k, size);
        int length = Math.multiplyExact(count, kept);
        Neighbours found = new Neighbours(kept, new int[length], new float[length]);
        long[] byHome = new long[count];
        Parallel.forRanges(count, 4096, (from, to) -> {
            for (int query = from; query < to; query++) {
                byHome[query] = ((long) home(rowMajorQueries, query) << 32) | query;
            }
        });
        Arrays.sort(byHome);
        Parallel.forRanges(count, PACKET_QUERIES, (from, to) -> {
            int[] ids = new int[to - from];
            int[] homes = new int[to - from];
            for (int i = from; i < to; i++) {
                ids[i - from] = (int) byHome[i];
                homes[i - from] = (int) (byHome[i] >>> 32);
            }
            new Packet(rowMajorQueries, width, ids, homes, kept).search(root, found);
        });
        return found;
    }

    /** The place of the leaf that a query falls in. */
    private int home(float[] queries, int query) {
        int place = 0;
        Cell cell = root;
        while (cell instanceof Cell.Fork fork) {
            boolean left = queries[query * width + fork.feature()] <= fork.threshold();
            place = left ? fork.from() : fork.middle();
            cell = left ? fork.left() : fork.right();
        }
        return place;
    }

    private void copyPoints(Cell cell, float[] points) {
        if (cell instanceof Cell.Fork fork) {
            copyPoints(fork.left(), points);
            copyPoints(fork.right(), points);
        } else if (cell instanceof Cell.Leaf leaf) {
            int count = leaf.indices().length;
            for (int i = 0; i < count; i++) {
                for (int feature = 0; feature < width; feature++) {
                    points[leaf.indices()[i] * width + feature] = leaf.values()[feature * count + i];
                }
            }
        }
    }

    private static int rowsOf(float[] values, int width) {
        if (width < 1 || values.length % width != 0) {
            throw new IllegalArgumentException(values.length + " values are not rows of width " + width);
        }
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new IllegalArgumentException("Distances need finite values, not " + value);
            }
        }
        return values.length / width;
    }
}

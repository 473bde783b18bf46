package org.sluice.core.neighbours;

import java.util.Arrays;
import org.sluice.core.data.Indices;

/**
 * Nearby queries that walk the tree together, so that each leaf is fetched from memory once for all of them. Where
 * boxes prune nothing, this is a cache-blocked brute-force search.
 */
final class Packet {
    /** An index and an infinite distance that every real point beats. */
    private static final long NOBODY = key(Float.POSITIVE_INFINITY, Integer.MAX_VALUE);

    private final int width;
    private final int stride;
    private final int k;
    private final float slack;
    private final int[] ids;
    private final int[] homes;
    private final float[] queries;
    /** For each query, a max-heap of the best k keys so far. */
    private final long[] heaps;

    private final float[] distances = new float[2 * DistanceKernel.BLOCK];

    /** Takes the queries {@code ids} of {@code all}; {@code homes} gives the place of the leaf that each falls in. */
    Packet(float[] all, int width, int[] ids, int[] homes, int k) {
        this.width = width;
        this.k = k;
        this.ids = ids;
        this.homes = homes;
        stride = DistanceKernel.padded(width);
        // Covers the rounding of two sums of that many terms.
        slack = 1 - (width + 2) * 0x1p-22f;
        queries = new float[ids.length * stride];
        for (int query = 0; query < ids.length; query++) {
            System.arraycopy(all, ids[query] * width, queries, query * stride, width);
        }
        heaps = new long[ids.length * k];
        Arrays.fill(heaps, NOBODY);
    }

    void search(Cell root, Neighbours out) {
        visit(root, Indices.range(0, ids.length), 0, ids.length);
        for (int query = 0; query < ids.length; query++) {
            Arrays.sort(heaps, query * k, (query + 1) * k);
            for (int i = 0; i < k; i++) {
                long key = heaps[query * k + i];
                out.indices()[ids[query] * k + i] = (int) key;
                out.distances()[ids[query] * k + i] = (float) Math.sqrt(distanceOf(key));
            }
        }
    }

    /** Reorders {@code active} within the range, and leaves the same queries there. */
    private void visit(Cell cell, int[] active, int from, int to) {
        int end = keepThoseInReach(cell.box(), active, from, to);
        if (end == from) {
            return;
        }
        if (cell instanceof Cell.Fork fork) {
            int middle = putLeftFirstAtFront(fork, active, from, end);
            visit(fork.left(), active, from, middle);
            // The right side may reorder the two groups into each other.
            int[] rightFirst = middle == from || middle == end ? active : Arrays.copyOfRange(active, middle, end);
            visit(fork.right(), active, from, end);
            if (middle == from) {
                visit(fork.left(), active, from, end);
            } else if (middle < end) {
                visit(fork.left(), rightFirst, 0, rightFirst.length);
            }
        } else {
            scan((Cell.Leaf) cell, active, from, end);
        }
    }

    private int keepThoseInReach(Cell.Box box, int[] active, int from, int to) {
        int end = from;
        for (int i = from; i < to; i++) {
            int query = active[i];
            float bound = DistanceKernel.toBox(box.low(), box.high(), queries, query * stride);
            // Sums that underflow or overflow are not within the slack.
            float safe = bound < 0x1p-100f ? 0 : Math.min(bound, Float.MAX_VALUE) * slack;
            if (key(safe, box.firstIndex()) < heaps[query * k]) {
                active[i] = active[end];
                active[end++] = query;
            }
        }
        return end;
    }

    /** A query goes to its own leaf first. Those from elsewhere stay together and follow their majority. */
    private int putLeftFirstAtFront(Cell.Fork fork, int[] active, int from, int to) {
        int votes = 0;
        for (int i = from; i < to; i++) {
            votes += queries[active[i] * stride + fork.feature()] <= fork.threshold() ? 1 : -1;
        }
        int middle = from;
        for (int i = from; i < to; i++) {
            int query = active[i];
            int home = homes[query];
            if ((home >= fork.from() && home < fork.to()) ? home < fork.middle() : votes >= 0) {
                active[i] = active[middle];
                active[middle++] = query;
            }
        }
        return middle;
    }

    private void scan(Cell.Leaf leaf, int[] active, int from, int to) {
        int count = leaf.indices().length;
        for (int start = 0; start < count; start += DistanceKernel.BLOCK) {
            for (int i = from; i < to; i += 2) {
                int first = active[i];
                int second = active[Math.min(i + 1, to - 1)];
                DistanceKernel.toBlock(
                        leaf.values(), start, count, width, queries, first * stride, second * stride, distances);
                offer(first, 0, leaf.indices(), start);
                if (second != first) {
                    offer(second, DistanceKernel.BLOCK, leaf.indices(), start);
                }
            }
        }
    }

    private void offer(int query, int at, int[] indices, int start) {
        int heap = query * k;
        if (!DistanceKernel.anyWithin(distances, at, distanceOf(heaps[heap]))) {
            return;
        }
        int count = Math.min(DistanceKernel.BLOCK, indices.length - start);
        for (int i = 0; i < count; i++) {
            long key = key(distances[at + i], indices[start + i]);
            if (key < heaps[heap]) {
                replaceWorst(heap, key);
            }
        }
    }

    private void replaceWorst(int heap, long key) {
        int hole = 0;
        for (int child = 1; child < k; child = 2 * hole + 1) {
            if (child + 1 < k && heaps[heap + child + 1] > heaps[heap + child]) {
                child++;
            }
            if (heaps[heap + child] <= key) {
                break;
            }
            heaps[heap + hole] = heaps[heap + child];
            hole = child;
        }
        heaps[heap + hole] = key;
    }

    /** Orders by distance, then index: floats that are not negative order as their bits do. */
    private static long key(float squaredDistance, int index) {
        return ((long) Float.floatToRawIntBits(squaredDistance) << 32) | index;
    }

    private static float distanceOf(long key) {
        return Float.intBitsToFloat((int) (key >>> 32));
    }
}

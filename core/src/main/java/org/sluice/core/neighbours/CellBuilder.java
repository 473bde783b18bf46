package org.sluice.core.neighbours;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.sluice.core.Parallel;
import org.sluice.core.data.Indices;

/** Builds a k-d tree. A cut at the mean of the widest feature, unlike one at the median, falls between clusters. */
final class CellBuilder {
    private static final int LEAF_POINTS = 128;
    private static final int SAMPLE_POINTS = 64;
    /** Below this depth cells are simply halved, which bounds the recursion whatever the values. */
    private static final int DEEPEST_CUT = 200;

    private final float[] points;
    private final int width;
    private final int[] order;

    private CellBuilder(float[] points, int width) {
        this.points = points;
        this.width = width;
        order = Indices.range(0, points.length / width);
    }

    static Cell build(float[] points, int width) {
        return new CellBuilder(points, width).cell(0, points.length / width, 0);
    }

    private record Cut(int feature, float threshold) {}

    private Cell cell(int from, int to, int depth) {
        if (to - from <= LEAF_POINTS) {
            return leaf(Arrays.copyOfRange(order, from, to));
        }
        Cut cut = widestCut(from, to);
        int parted = depth < DEEPEST_CUT ? partition(from, to, cut) : from;
        int middle = parted == from || parted == to ? (from + to) >>> 1 : parted;
        IntFunction<Cell> half = side -> side == 0 ? cell(from, middle, depth + 1) : cell(middle, to, depth + 1);
        boolean even = Math.min(middle - from, to - middle) > Math.max(4096, (to - from) / 4);
        List<Cell> halves = even ? Parallel.map(2, half) : List.of(half.apply(0), half.apply(1));
        Cell.Box box = around(halves.getFirst().box(), halves.get(1).box());
        return new Cell.Fork(box, cut.feature(), cut.threshold(), from, middle, to, halves.getFirst(), halves.get(1));
    }

    private Cut widestCut(int from, int to) {
        double[] sums = new double[width];
        double[] squares = new double[width];
        int origin = order[from] * width;
        for (int i = 0; i < SAMPLE_POINTS; i++) {
            int point = order[from + (int) ((long) i * (to - from) / SAMPLE_POINTS)] * width;
            for (int feature = 0; feature < width; feature++) {
                double value = (double) points[point + feature] - points[origin + feature];
                sums[feature] += value;
                squares[feature] += value * value;
            }
        }
        int widest = 0;
        for (int feature = 0; feature < width; feature++) {
            squares[feature] -= sums[feature] * sums[feature] / SAMPLE_POINTS;
            widest = squares[feature] > squares[widest] ? feature : widest;
        }
        return new Cut(widest, (float) (points[origin + widest] + sums[widest] / SAMPLE_POINTS));
    }

    /** Keeps each side in index order, so that reading its points moves forward through memory. */
    private int partition(int from, int to, Cut cut) {
        int[] right = new int[to - from];
        int lefts = from;
        int rights = 0;
        for (int i = from; i < to; i++) {
            int point = order[i];
            int goesLeft = points[point * width + cut.feature()] <= cut.threshold() ? 1 : 0;
            order[lefts] = point;
            right[rights] = point;
            lefts += goesLeft;
            rights += 1 - goesLeft;
        }
        System.arraycopy(right, 0, order, lefts, rights);
        return lefts;
    }

    private Cell leaf(int[] indices) {
        int count = indices.length;
        float[] values = new float[count * width + DistanceKernel.BLOCK];
        float[] low = new float[DistanceKernel.padded(width)];
        float[] high = new float[low.length];
        Arrays.fill(low, 0, width, Float.POSITIVE_INFINITY);
        Arrays.fill(high, 0, width, Float.NEGATIVE_INFINITY);
        for (int i = 0; i < count; i++) {
            for (int feature = 0; feature < width; feature++) {
                float value = points[indices[i] * width + feature];
                values[feature * count + i] = value;
                if (value < low[feature]) {
                    low[feature] = value;
                }
                if (value > high[feature]) {
                    high[feature] = value;
                }
            }
        }
        return new Cell.Leaf(new Cell.Box(low, high, indices[0]), indices, values);
    }

    private static Cell.Box around(Cell.Box one, Cell.Box other) {
        float[] low = one.low().clone();
        float[] high = one.high().clone();
        for (int feature = 0; feature < low.length; feature++) {
            low[feature] = Math.min(low[feature], other.low()[feature]);
            high[feature] = Math.max(high[feature], other.high()[feature]);
        }
        return new Cell.Box(low, high, Math.min(one.firstIndex(), other.firstIndex()));
    }
}

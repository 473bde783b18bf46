package org.sluice.baselines.tree;

import org.sluice.baselines.math.Stored;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

/**
 * The shape of a decision tree, as flat arrays in preorder: a node's left child is the next node. A row goes left
 * when its value is at most the threshold.
 */
public final class Splits {
    /** The feature of a leaf. */
    public static final int LEAF = -1;

    private final int[] features;
    private final float[] thresholds;
    private final int[] rights;
    private final int depth;

    /** Takes the arrays over. They must describe one whole tree. */
    public Splits(int[] features, float[] thresholds) {
        this.features = features;
        this.thresholds = thresholds;
        rights = new int[features.length];
        int[] ends = new int[features.length];
        int[] heights = new int[features.length];
        for (int node = features.length - 1; node >= 0; node--) {
            // Routing reads the sign of threshold - value, which is wrong for -0.
            thresholds[node] += 0f;
            if (isLeaf(node)) {
                ends[node] = node + 1;
            } else {
                rights[node] = ends[node + 1];
                ends[node] = ends[rights[node]];
                heights[node] = 1 + Math.max(heights[node + 1], heights[rights[node]]);
            }
        }
        depth = heights[0];
    }

    /** Takes the rows that reach a node: those of {@code rows} from {@code from} up to {@code to}. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int node, int[] rows, int from, int to);
    }

    public int size() {
        return features.length;
    }

    public boolean isLeaf(int node) {
        return features[node] == LEAF;
    }

    public int feature(int node) {
        return features[node];
    }

    public float threshold(int node) {
        return thresholds[node];
    }

    public int right(int node) {
        return rights[node];
    }

    /** The leaf that one row with these values reaches. */
    public int leafOf(float[] values) {
        int node = 0;
        while (!isLeaf(node)) {
            node = values[features[node]] <= thresholds[node] ? node + 1 : rights[node];
        }
        return node;
    }

    /**
     * Sends rows down the tree together, and visits every node that some reach. Unlike a walk row by row, this has no
     * branch on the data to mispredict.
     *
     * @param rows is reordered
     * @param spare at least as long as {@code rows}
     */
    public void route(float[][] columns, int[] rows, int[] spare, Visitor visitor) {
        int[] pending = new int[2 * depth + 2];
        int top = 0;
        pending[top++] = 0;
        pending[top++] = rows.length;
        int from = 0;
        while (top > 0) {
            int to = pending[--top];
            int node = pending[--top];
            for (; from < to; node++) {
                visitor.visit(node, rows, from, to);
                if (isLeaf(node)) {
                    break;
                }
                int middle = partition(columns[features[node]], thresholds[node], rows, from, to, spare);
                pending[top++] = rights[node];
                pending[top++] = to;
                to = middle;
            }
            from = to;
        }
    }

    private static int partition(float[] column, float threshold, int[] rows, int from, int to, int[] spare) {
        int rights = 0;
        for (int i = from; i < to; i++) {
            int row = rows[i];
            rows[i - rights] = row;
            spare[rights] = row;
            rights += Float.floatToRawIntBits(threshold - column[row]) >>> 31;
        }
        System.arraycopy(spare, 0, rows, to - rights, rights);
        return to - rights;
    }

    public void write(ModelOutput out) {
        out.writeInts(features);
        out.writeFloats(thresholds);
    }

    public static Splits read(ModelInput in, int width) {
        int[] features = Stored.within(in, LEAF, width);
        int open = 1;
        for (int feature : features) {
            in.require(open > 0, "one tree");
            open += feature == LEAF ? -1 : 1;
        }
        in.require(open == 0, "a whole tree");
        return new Splits(features, Stored.finite(in, features.length));
    }
}

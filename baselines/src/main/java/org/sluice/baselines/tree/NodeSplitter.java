package org.sluice.baselines.tree;

import java.util.Arrays;
import java.util.BitSet;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Indices;

/** Weighs and splits nodes, one at a time, reusing its buffers. */
final class NodeSplitter {
    /** Below this impurity, differences between splits are rounding errors. */
    private static final double PURE = 1e-15;

    private final TreeData data;
    private final TreeOptions options;
    private final TreeSample sample;
    private final WeightedRows rows;
    private final SplitSearch[] searches;
    private final long[] totals;
    private final int[] classes;
    private final int[] inOrder;
    private final int[] drawn;
    /** By place among the features drawn. */
    private final boolean[] newlyConstant;

    /** A node's features are shared out among {@code threads}. */
    NodeSplitter(TreeData data, TreeOptions options, TreeSample sample, int threads) {
        this.data = data;
        this.options = options;
        this.sample = sample;
        rows = sample.rows();
        searches = new SplitSearch[threads];
        Arrays.setAll(searches, i -> new SplitSearch(options.criterion(), options.minLeaf()));
        totals = new long[data.classes()];
        classes = new int[data.classes()];
        inOrder = Indices.range(0, data.width());
        drawn = new int[data.width()];
        newlyConstant = new boolean[data.width()];
    }

    /** Fills in the node, and gives it children unless it is a leaf. */
    void develop(GrowingNode node) {
        weigh(node);
        if (!maySplit(node)) {
            return;
        }
        renumberClasses(node);
        System.arraycopy(inOrder, 0, drawn, 0, drawn.length);
        // When the features drawn offer no split, more are drawn.
        for (int from = 0, to = options.features(); from < drawn.length; from = to++) {
            draw(from, to, node.seed);
            SplitSearch.Choice best = search(node, from, to);
            if (best.exists()) {
                recordConstants(node, to);
                node.feature = drawn[best.draw()];
                partition(node, best.pivot());
                return;
            }
        }
    }

    private void weigh(GrowingNode node) {
        Arrays.fill(totals, 0);
        for (int i = node.from; i < node.to; i++) {
            int label = data.labels()[rows.ids()[i]];
            long weight = sample.weights()[rows.ids()[i]];
            rows.labels()[i] = label;
            rows.weights()[i] = weight;
            totals[label] += weight;
        }
        int present = 0;
        for (int label = 0; label < totals.length; label++) {
            long total = totals[label];
            classes[present] = label;
            totals[present] = total;
            present += Long.signum(total);
        }
        node.classes = Arrays.copyOf(classes, present);
        node.totals = Arrays.copyOf(totals, present);
        node.risk = options.criterion().cost(totals, 0, present) / sample.totalWeight();
    }

    /** A split adds a leaf, which costs alpha: pruning would undo it wherever the whole risk is no more than that. */
    private boolean maySplit(GrowingNode node) {
        return node.depth < options.cut().depth()
                && node.size() / 2 >= options.minLeaf()
                && node.risk > options.cut().alpha()
                && node.risk * sample.totalWeight() > PURE * node.weight();
    }

    private void renumberClasses(GrowingNode node) {
        for (int place = 0; place < node.classes.length; place++) {
            classes[node.classes[place]] = place;
        }
        int[] labels = rows.labels();
        for (int i = node.from; i < node.to; i++) {
            labels[i] = classes[labels[i]];
        }
    }

    private void draw(int from, int to, long seed) {
        for (int i = from; i < to; i++) {
            int other = i + (int) (((Seeds.derive(seed, i) >>> 32) * (drawn.length - i)) >>> 32);
            int feature = drawn[other];
            drawn[other] = drawn[i];
            drawn[i] = feature;
        }
    }

    private SplitSearch.Choice search(GrowingNode node, int from, int to) {

        if (searches.length == 1) {
            return searchShare(0, node, from, to);
        }
        return Parallel.map(searches.length, worker -> searchShare(worker, node, from, to)).stream()
                .reduce(SplitSearch.Choice.NONE, SplitSearch.Choice::orBetter);
    }

    private SplitSearch.Choice searchShare(int worker, GrowingNode node, int from, int to) {
        SplitSearch search = searches[worker];
        search.start(node);
        for (int place = from + worker; place < to; place += searches.length) {
            int feature = drawn[place];
            newlyConstant[place] =
                    !node.constant.get(feature) && !search.examine(data.keys().get(feature), place, rows, node);
        }
        return search.best();
    }

    private void recordConstants(GrowingNode node, int places) {
        boolean shared = true;
        for (int place = 0; place < places; place++) {
            if (newlyConstant[place]) {
                node.constant = shared ? (BitSet) node.constant.clone() : node.constant;
                node.constant.set(drawn[place]);
                shared = false;
            }
        }
    }

    /** Keeps both sides in row order, and puts the threshold midway between them. */
    private void partition(GrowingNode node, int pivot) {
        float[] values = data.columns()[node.feature];
        int[] ids = rows.ids();
        int[] spare = sample.spare();
        // Gathered first, so that cache misses overlap. The children will write their labels anew.
        int[] keys = rows.labels();
        for (int i = node.from; i < node.to; i++) {
            keys[i] = ValueKeys.keyOf(values[ids[i]]);
        }
        int below = Integer.MIN_VALUE;
        int above = Integer.MAX_VALUE;
        int rights = 0;
        for (int i = node.from; i < node.to; i++) {
            int row = ids[i];
            int key = keys[i];
            int onesIfRight = (int) (((long) pivot - key) >> 63);
            ids[i - rights] = row;
            spare[node.from + rights] = row;
            rights -= onesIfRight;
            below = Math.max(below, (key & ~onesIfRight) | (Integer.MIN_VALUE & onesIfRight));
            above = Math.min(above, (key & onesIfRight) | (Integer.MAX_VALUE & ~onesIfRight));
        }
        System.arraycopy(spare, node.from, ids, node.to - rights, rights);
        double middle = ((double) ValueKeys.valueOf(below) + ValueKeys.valueOf(above)) / 2;
        node.threshold = (float) middle > middle ? Math.nextDown((float) middle) : (float) middle;
        node.divideAt(node.to - rights);
    }
}

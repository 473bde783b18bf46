package org.sluice.baselines.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.sluice.core.InputException;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Indices;

/** Grows one tree. With several threads, large nodes share out their features, and then subtrees grow side by side. */
final class TreeGrower {
    /** Searching fewer values than this takes less time than waking a thread. */
    private static final long LEAST_SHARED_VALUES = 100_000;
    /** Below this impurity, differences between splits are rounding errors. */
    private static final double PURE = 1e-15;

    private final TreeData data;
    private final TreeOptions options;
    private final long[] weights;
    private final Rows rows;
    private final int[] spare;
    private final double totalWeight;

    private TreeGrower(TreeData data, TreeOptions options, IntToDoubleFunction weightOfRow) {
        this.data = data;
        this.options = options;
        double sum = 0;
        int count = 0;
        for (int row = 0; row < data.rows(); row++) {
            double weight = weightOfRow.applyAsDouble(row);
            sum += weight;
            count += weight > 0 ? 1 : 0;
        }
        if (count == 0 || !Double.isFinite(sum)) {
            throw new InputException("The training rows' weights must be finite, and some must be above 0.");
        }
        // Whole numbers that sum to about 2^60.
        double scale = Math.scalb(1.0, 60 - Math.getExponent(sum));
        totalWeight = sum * scale;
        weights = new long[data.rows()];
        rows = Rows.withRoomFor(count);
        spare = new int[count];
        for (int row = 0, kept = 0; kept < count; row++) {
            double weight = weightOfRow.applyAsDouble(row);
            weights[row] = (long) (weight * scale) + 1;
            rows.ids()[kept] = row;
            kept += weight > 0 ? 1 : 0;
        }
    }

    /** A tree on the rows of positive weight, grown as far as the options' cut could keep, and not yet cut. */
    static GrownTree grow(TreeData data, TreeOptions options, IntToDoubleFunction weightOfRow, long seed) {
        return new TreeGrower(data, options, weightOfRow).grow(seed);
    }

    private GrownTree grow(long seed) {
        Node root = new Node(0, spare.length, 0, seed, new BitSet());
        int threads = Parallel.threads();
        long largest = threads == 1
                ? root.size()
                : Math.max(root.size() / (8 * threads), LEAST_SHARED_VALUES / options.features());
        List<Node> subtrees = growWhileAbove(largest, root, threads);
        subtrees.sort(Comparator.comparingInt(node -> -node.size()));
        Parallel.forEach(subtrees.size(), i -> growWhileAbove(0, subtrees.get(i), 1));
        return GrownTree.of(root);
    }

    /** Returns the nodes that it left for having no more than {@code size} rows. */
    private List<Node> growWhileAbove(long size, Node start, int threads) {
        SplitSearch[] searches = new SplitSearch[threads];
        Arrays.setAll(searches, i -> new SplitSearch(options.criterion(), options.minLeaf()));
        List<Node> left = new ArrayList<>();
        Deque<Node> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (node.size() <= size) {
                left.add(node);
            } else {
                weigh(node);
                if (maySplit(node)) {
                    split(node, searches);
                    node.children.forEach(pending::push);
                }
            }
        }
        return left;
    }

    private void weigh(Node node) {
        long[] totals = new long[data.classes()];
        int[] ids = rows.ids();
        for (int i = node.from; i < node.to; i++) {
            rows.labels()[i] = data.labels()[ids[i]];
            rows.weights()[i] = weights[ids[i]];
            totals[rows.labels()[i]] += rows.weights()[i];
        }
        int[] classes = new int[totals.length];
        int present = 0;
        for (int label = 0; label < totals.length; label++) {
            if (totals[label] > 0) {
                classes[present] = label;
                totals[present++] = totals[label];
            }
        }
        node.classes = Arrays.copyOf(classes, present);
        node.totals = Arrays.copyOf(totals, present);
        node.risk = options.criterion().cost(totals, 0, present) / totalWeight;
    }

    /** A split adds a leaf, which costs alpha: pruning would undo it wherever the whole risk is no more than that. */
    private boolean maySplit(Node node) {
        return node.depth < options.cut().depth()
                && node.size() / 2 >= options.minLeaf()
                && node.risk > options.cut().alpha()
                && node.risk * totalWeight > PURE * node.weight();
    }

    private void split(Node node, SplitSearch[] searches) {
        renumberClasses(node);
        int[] drawn = Indices.range(0, data.width());
        boolean[] constant = new boolean[drawn.length];
        SplitSearch.Choice best = SplitSearch.Choice.NONE;
        // When the features drawn offer no split, more are drawn.
        for (int from = 0, to = options.features(); from < drawn.length && !best.exists(); from = to++) {
            draw(drawn, from, to, node.seed);
            best = search(node, drawn, from, to, constant, searches);
        }
        if (best.exists()) {
            node.constant = (BitSet) node.constant.clone();
            for (int feature = 0; feature < constant.length; feature++) {
                if (constant[feature]) {
                    node.constant.set(feature);
                }
            }
            node.feature = drawn[best.draw()];
            partition(node, best.pivot());
        }
    }

    private void renumberClasses(Node node) {
        int[] places = new int[data.classes()];
        for (int place = 0; place < node.classes.length; place++) {
            places[node.classes[place]] = place;
        }
        int[] labels = rows.labels();
        for (int i = node.from; i < node.to; i++) {
            labels[i] = places[labels[i]];
        }
    }

    private static void draw(int[] features, int from, int to, long seed) {
        for (int i = from; i < to; i++) {
            int other = i + (int) (((Seeds.derive(seed, i) >>> 32) * (features.length - i)) >>> 32);
            int feature = features[other];
            features[other] = features[i];
            features[i] = feature;
        }
    }

    private SplitSearch.Choice search(
            Node node, int[] drawn, int from, int to, boolean[] constant, SplitSearch[] searches) {
        AtomicInteger next = new AtomicInteger(from);
        IntFunction<SplitSearch.Choice> worker = index -> {
            SplitSearch search = searches[index];
            search.start(node);
            for (int place = next.getAndIncrement(); place < to; place = next.getAndIncrement()) {
                int feature = drawn[place];
                constant[feature] = node.constant.get(feature)
                        || !search.examine(data.keys().get(feature), place, rows, node);
            }
            return search.best();
        };
        return searches.length == 1
                ? worker.apply(0)
                : Parallel.map(searches.length, worker).stream()
                        .reduce(SplitSearch.Choice.NONE, SplitSearch.Choice::orBetter);
    }

    /** Keeps both sides in row order, and puts the threshold midway between them. */
    private void partition(Node node, int pivot) {
        float[] values = data.columns()[node.feature];
        int[] ids = rows.ids();
        int below = Integer.MIN_VALUE;
        int above = Integer.MAX_VALUE;
        int rights = 0;
        for (int i = node.from; i < node.to; i++) {
            int row = ids[i];
            int key = ValueKeys.keyOf(values[row]);
            int isRight = (int) (((long) pivot - key) >> 63);
            ids[i - rights] = row;
            spare[node.from + rights] = row;
            rights -= isRight;
            below = Math.max(below, (key & ~isRight) | (Integer.MIN_VALUE & isRight));
            above = Math.min(above, (key & isRight) | (Integer.MAX_VALUE & ~isRight));
        }
        System.arraycopy(spare, node.from, ids, node.to - rights, rights);
        double middle = ((double) ValueKeys.valueOf(below) + ValueKeys.valueOf(above)) / 2;
        node.threshold = (float) middle > middle ? Math.nextDown((float) middle) : (float) middle;
        node.divideAt(node.to - rights);
    }
}

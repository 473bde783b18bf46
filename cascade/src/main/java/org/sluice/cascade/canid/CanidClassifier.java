package org.sluice.cascade.canid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.sluice.cascade.filter.Filter;
import org.sluice.cascade.filter.FilterCascade;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.StageSummary;

/** A trained CANID tree. */
record CanidClassifier(Node root, int classes) implements Classifier, FilterCascade {
    static final int DEEPEST = 500;
    private static final int ROWS_AT_ONCE = 2048;
    private static final int LEAF = -1;

    static CanidClassifier read(ModelInput in, int features, int classes) {
        return new CanidClassifier(readNode(in, features, classes, 0), classes);
    }

    @Override
    public float[] probabilities(Dataset rows) {
        float[] probabilities = new float[Math.multiplyExact(rows.rows(), classes)];
        route(rows, (arrived, leaf, claimant) -> leaf.classify(arrived, probabilities));
        return probabilities;
    }

    /** The last filter that took a row. One that every filter passed has none. */
    @Override
    public int[] claimingStages(Dataset rows) {
        IdentityHashMap<Node.Fork, Integer> numbers = new IdentityHashMap<>();
        visit(root, 0, (fork, depth) -> numbers.put(fork, numbers.size()));
        int[] stages = new int[rows.rows()];
        route(
                rows,
                (arrived, leaf, claimant) ->
                        Arrays.stream(arrived).forEach(row -> stages[row] = numbers.getOrDefault(claimant, -1)));
        return stages;
    }

    private void route(Dataset rows, Node.Arrival arrival) {
        Parallel.forRanges(
                rows.rows(), ROWS_AT_ONCE, (from, to) -> root.route(rows, Indices.range(from, to), null, arrival));
    }

    @Override
    public List<StageSummary> stages() {
        List<StageSummary> stages = new ArrayList<>();
        visit(
                root,
                0,
                (fork, depth) -> stages.add(new StageSummary(
                        depth, fork.label(), fork.rows(), fork.filtered().rows())));
        return stages;
    }

    @Override
    public List<Filter> filters() {
        List<Filter> filters = new ArrayList<>();
        visit(root, 0, (fork, depth) -> filters.add(fork.filter()));
        return filters;
    }

    @Override
    public void write(ModelOutput out) {
        writeNode(root, out);
    }

    private static void visit(Node node, int depth, ObjIntConsumer<Node.Fork> visitor) {
        if (node instanceof Node.Fork fork) {
            visitor.accept(fork, depth);
            visit(fork.filtered(), depth + 1, visitor);
            visit(fork.passed(), depth + 1, visitor);
        }
    }

    private static void writeNode(Node node, ModelOutput out) {
        if (node instanceof Node.Fork fork) {
            out.writeInt(fork.label());
            fork.filter().write(out);
            writeNode(fork.filtered(), out);
            writeNode(fork.passed(), out);
        } else {
            out.writeInt(LEAF);
            out.writeInts(((Node.Leaf) node).counts());
        }
    }

    private static Node readNode(ModelInput in, int features, int classes, int depth) {
        int label = in.readInt(LEAF, classes - 1);
        if (label == LEAF) {
            Node.Leaf leaf = new Node.Leaf(in.readInts());
            in.require(leaf.counts().length == classes && leaf.rows() > 0, "a count for each class");
            return leaf;
        }
        in.require(depth <= DEEPEST, "a shallower cascade");
        return new Node.Fork(
                label,
                FilterNetwork.read(in, features),
                readNode(in, features, classes, depth + 1),
                readNode(in, features, classes, depth + 1));
    }
}

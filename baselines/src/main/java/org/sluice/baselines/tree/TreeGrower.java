package org.sluice.baselines.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.sluice.core.Parallel;

/** Grows one tree. With several threads, large nodes share out their features, and then subtrees grow side by side. */
final class TreeGrower {
    /** Searching fewer values than this takes less time than waking a thread. */
    private static final long LEAST_SHARED_VALUES = 100_000;

    private final TreeData data;
    private final TreeOptions options;
    private final Sample sample;

    private TreeGrower(TreeData data, TreeOptions options, Sample sample) {
        this.data = data;
        this.options = options;
        this.sample = sample;
    }

    /** A tree on the rows of positive weight, grown as far as the options' cut could keep, and not yet cut. */
    static GrownTree grow(TreeData data, TreeOptions options, IntToDoubleFunction weightOfRow, long seed) {
        return new TreeGrower(data, options, Sample.of(data.rows(), weightOfRow)).grow(seed);
    }

    private GrownTree grow(long seed) {
        Node root = new Node(0, sample.spare().length, 0, seed, new BitSet());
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
        NodeSplitter splitter = new NodeSplitter(data, options, sample, threads);
        List<Node> left = new ArrayList<>();
        Deque<Node> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (node.size() <= size) {
                left.add(node);
            } else {
                splitter.develop(node);
                for (int child = 0; child < node.children.size(); child++) {
                    pending.push(node.children.get(child));
                }
            }
        }
        return left;
    }
}

package org.sluice.cascade.canid;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Finds what a cascade lost to its depth limit. */
final class DepthLimit {
    private static final int MOST_NAMED = 20;

    private final int maxDepth;
    private final BitSet cutOff = new BitSet();
    private final BitSet predicted = new BitSet();

    private DepthLimit(int maxDepth) {
        this.maxDepth = maxDepth;
    }

    /** Names the classes that no leaf predicts, and that were still mixed with others where the limit stopped the cascade. */
    static Optional<String> note(Node root, int maxDepth, List<String> classes) {
        DepthLimit limit = new DepthLimit(maxDepth);
        limit.visit(root, 0);
        List<String> unreached = limit.cutOff.stream()
                .filter(label -> !limit.predicted.get(label))
                .mapToObj(classes::get)
                .toList();
        if (unreached.isEmpty()) {
            return Optional.empty();
        }
        int named = Math.min(MOST_NAMED, unreached.size());
        return Optional.of(
                "canid stopped at depth " + maxDepth + " (canid.max_depth) before it reached " + unreached.size()
                        + " of its " + classes.size() + " classes, and never predicts "
                        + String.join(", ", unreached.subList(0, named))
                        + (named < unreached.size() ? " and " + (unreached.size() - named) + " more." : "."));
    }

    private void visit(Node node, int depth) {
        if (node instanceof Node.Fork fork) {
            visit(fork.filtered(), depth + 1);
            visit(fork.passed(), depth + 1);
            return;
        }
        int[] counts = ((Node.Leaf) node).counts();
        predicted.set(ArrayUtils.indexOf(counts, NumberUtils.max(counts)));
        if (depth > maxDepth && !CascadeLearning.isSettled(counts)) {
            IntStream.range(0, counts.length).filter(label -> counts[label] > 0).forEach(cutOff::set);
        }
    }
}

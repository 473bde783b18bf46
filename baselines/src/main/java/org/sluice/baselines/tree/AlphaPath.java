package org.sluice.baselines.tree;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.stream.DoubleStream;

/** The alphas of weakest-link pruning (Breiman et al. 1984), found in one pass from the leaves up. */
final class AlphaPath {
    private AlphaPath() {}

    /** Splits that are pruned together. */
    private record Step(double gain, int splits) {
        double alpha() {
            return gain / splits;
        }
    }

    static double[] of(GrownTree grown) {
        Splits splits = grown.tree().splits();
        Deque<PriorityQueue<Step>> subtrees = new ArrayDeque<>();
        for (int node = splits.size() - 1; node >= 0; node--) {
            if (splits.isLeaf(node)) {
                subtrees.push(new PriorityQueue<>(
                        1, Comparator.comparingDouble(Step::alpha).reversed()));
                continue;
            }
            PriorityQueue<Step> steps = merged(subtrees.pop(), subtrees.pop());
            // Whatever would outlast this split goes when it goes.
            Step own = new Step(grown.gain(node), 1);
            while (!steps.isEmpty() && steps.element().alpha() >= own.alpha()) {
                Step below = steps.remove();
                own = new Step(own.gain() + below.gain(), own.splits() + below.splits());
            }
            steps.add(own);
            subtrees.push(steps);
        }
        return DoubleStream.concat(DoubleStream.of(0), subtrees.pop().stream().mapToDouble(Step::alpha))
                .sorted()
                .distinct()
                .toArray();
    }

    private static PriorityQueue<Step> merged(PriorityQueue<Step> one, PriorityQueue<Step> other) {
        if (one.size() < other.size()) {
            return merged(other, one);
        }
        one.addAll(other);
        return one;
    }
}

package org.sluice.baselines.tree;

import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.sluice.baselines.math.Scores;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;

/**
 * Scores many ensembles that are each the first trees of one list, cut at some depth and alpha. Rows go down each tree
 * once, and leave their votes wherever a cut ends. Votes add up in the order of {@link TreeEnsemble}, so they are equal.
 */
final class SharedVotes {
    /** Cuts are taken in groups whose running votes are no more than this many numbers. */
    private static final long MOST_VOTES = 1 << 24;

    private final Dataset validation;
    private final int classes;
    private final List<Cut> cuts;
    private final float[][] votes;

    private SharedVotes(Dataset validation, int classes, List<Cut> cuts) {
        this.validation = validation;
        this.classes = classes;
        this.cuts = cuts;
        votes = new float[cuts.size()][Math.multiplyExact(validation.rows(), classes)];
    }

    /** The first {@code trees} trees, or all if there are fewer. */
    record Candidate(Cut cut, int trees) {}

    static void predict(
            List<GrownTree> trees,
            Dataset validation,
            int classes,
            List<Candidate> candidates,
            ObjIntConsumer<int[]> predictions) {
        List<Cut> cuts = candidates.stream().map(Candidate::cut).distinct().toList();
        int[] bySize =
                Indices.sortedBy(candidates.size(), i -> candidates.get(i).trees());
        int group = (int) Math.max(1, MOST_VOTES / Math.max(1L, (long) validation.rows() * classes));
        for (int first = 0; first < cuts.size(); first += group) {
            SharedVotes shared =
                    new SharedVotes(validation, classes, cuts.subList(first, Math.min(cuts.size(), first + group)));
            int added = 0;
            for (int index : bySize) {
                int cut = shared.cuts.indexOf(candidates.get(index).cut());
                if (cut >= 0) {
                    for (; added < Math.min(trees.size(), candidates.get(index).trees()); added++) {
                        shared.add(trees.get(added));
                    }
                    predictions.accept(shared.labels(cut), index);
                }
            }
        }
    }

    private void add(GrownTree grown) {
        byte[][] roles = cuts.stream().map(grown::rolesUnder).toArray(byte[][]::new);
        Tree tree = grown.tree();
        Parallel.forRanges(validation.rows(), TreeEnsemble.BLOCK_ROWS, (first, last) -> {
            Splits.Visitor vote = (node, reached, from, to) -> {
                for (int cut = 0; cut < roles.length; cut++) {
                    if (roles[cut][node] == GrownTree.LEAF) {
                        tree.addVotes(node, reached, from, to, votes[cut], classes);
                    }
                }
            };
            tree.splits().route(validation.columns(), Indices.range(first, last), new int[last - first], vote);
        });
    }

    private int[] labels(int cut) {
        int[] labels = new int[validation.rows()];
        Arrays.setAll(labels, row -> Scores.bestOnceNormalised(votes[cut], row * classes, classes));
        return labels;
    }
}

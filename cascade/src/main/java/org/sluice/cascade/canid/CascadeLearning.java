package org.sluice.cascade.canid;

import java.util.Arrays;
import java.util.Optional;
import org.sluice.core.Monitor;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;

/**
 * Algorithm 2: trains filters for classes against the rest, keeps the best, divides the rows by its predictions and goes on
 * with both parts. {@link Candidates} chooses the filters to train.
 *
 * @param progress counts the filters kept
 */
record CascadeLearning(Dataset train, Candidates.Rules rules, int maxDepth, Monitor.Task progress) {
    private static final double PURE_SHARE = 0.995;
    private static final int FEWEST_ROWS = 10;

    /** Whether rows of these class sizes need no further filter. */
    static boolean isSettled(int[] counts) {
        int rows = Arrays.stream(counts).sum();
        return Arrays.stream(counts).max().orElseThrow() >= PURE_SHARE * rows || rows < FEWEST_ROWS;
    }

    Node learn(int[] rows, int depth, HardRows[] hardRows, long seed) {
        int[] counts = train.select(rows).classCounts();
        progress.status("filters; now " + rows.length + " rows at depth " + depth);
        Optional<Candidates.Candidate> found = isSettled(counts) || depth > maxDepth
                ? Optional.empty()
                : new Candidates(train, rules, rows, hardRows).best(seed);
        if (found.isEmpty()) {

            return new Node.Leaf(counts);
        }
        progress.advance(1);
        Candidates.Candidate best = found.get();
        int[] filtered = Indices.at(rows, i -> best.outputs()[i] > 0);
        int[] passed = Indices.at(rows, i -> !(best.outputs()[i] > 0));
        return new Node.Fork(
                best.label(),
                best.filter(),
                learn(filtered, depth + 1, hardRows.clone(), Seeds.derive(seed, "filtered")),
                learn(passed, depth + 1, hardRows, Seeds.derive(seed, "passed")));
    }
}

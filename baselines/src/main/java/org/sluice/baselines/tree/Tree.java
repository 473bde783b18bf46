package org.sluice.baselines.tree;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.sluice.baselines.math.Scores;
import org.sluice.baselines.math.Stored;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

/**
 * A classification tree whose nodes vote. Most leaves hold one or two classes, so votes are kept sparse.
 *
 * @param starts where each node's labels and votes start, and then where they end
 */
record Tree(Splits splits, int[] starts, int[] labels, float[] votes) {
    /** Adds a node's votes to those of some rows, which are kept row after row. */
    void addVotes(int node, int[] rows, int from, int to, float[] sums, int classes) {
        for (int entry = starts[node]; entry < starts[node + 1]; entry++) {
            int label = labels[entry];
            float vote = votes[entry];
            for (int i = from; i < to; i++) {
                sums[rows[i] * classes + label] += vote;
            }
        }
    }

    /** The first class with the most votes at a node that has some. */
    int favourite(int node) {
        return labels[starts[node] + Scores.best(votes, starts[node], starts[node + 1] - starts[node])];
    }

    /** The same tree, with each leaf giving one vote of this weight to its favourite. */
    Tree votingWith(float weight) {
        int[] leaves = Indices.where(splits.size(), splits::isLeaf);
        int[] newStarts = new int[starts.length];
        for (int node = 0; node < splits.size(); node++) {
            newStarts[node + 1] = newStarts[node] + (splits.isLeaf(node) ? 1 : 0);
        }
        float[] newVotes = new float[leaves.length];
        Arrays.fill(newVotes, weight);
        return new Tree(
                splits, newStarts, Arrays.stream(leaves).map(this::favourite).toArray(), newVotes);
    }

    void write(ModelOutput out) {
        splits.write(out);
        out.writeInts(starts);
        out.writeInts(labels);
        out.writeFloats(votes);
    }

    static Tree read(ModelInput in, int width, int classes) {
        Splits splits = Splits.read(in, width);
        int[] starts = in.readInts();
        int[] labels = Stored.within(in, 0, classes);
        in.require(
                starts.length == splits.size() + 1
                        && starts[0] == 0
                        && starts[splits.size()] == labels.length
                        && IntStream.range(0, splits.size()).allMatch(node -> starts[node] <= starts[node + 1]),
                "votes for each node");
        return new Tree(splits, starts, labels, Stored.notNegative(in, labels.length));
    }
}

package org.sluice.baselines.knn;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.sluice.baselines.math.Scores;
import org.sluice.baselines.math.Stored;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.neighbours.NeighbourIndex;
import org.sluice.core.neighbours.Neighbours;

/** The training rows of a {@link Knn}, each with its class and the weight of its vote. */
final class Voters implements Classifier {
    /** Queries are made in chunks of about this many neighbours and values, to bound their memory. */
    private static final int CHUNK_VALUES = 1 << 23;

    private final NeighbourIndex index;
    private final int[] labels;
    private final float[] weights;
    private final int classes;
    private final Ballot own;

    record Ballot(int k, boolean byDistance) {}

    Voters(NeighbourIndex index, int[] labels, float[] weights, int classes, Ballot own) {
        this.index = index;
        this.labels = labels;
        this.weights = weights;
        this.classes = classes;
        this.own = own;
    }

    @Override
    public float[] probabilities(Dataset rows) {
        float[] values = new float[Math.multiplyExact(rows.rows(), classes)];
        forChunks(
                rows,
                (found, first) -> Parallel.forRanges(found.indices().length / found.k(), 4096, (from, to) -> {
                    for (int query = from; query < to; query++) {
                        vote(found, query, own, values, (first + query) * classes);
                    }
                }));
        return values;
    }

    /** Passes on the neighbours of each chunk of rows, with the number of its first row. */
    void forChunks(Dataset rows, ObjIntConsumer<Neighbours> action) {
        int size = Math.max(1, CHUNK_VALUES / (rows.width() + 2 * own.k()));
        for (int from = 0; from < rows.rows(); from += size) {
            action.accept(index.nearest(rows.rowMajor(from, Math.min(rows.rows(), from + size)), own.k()), from);
        }
    }

    /** Writes a query's probabilities. By distance, neighbours that equal the query outvote all others. */
    void vote(Neighbours found, int query, Ballot ballot, float[] out, int at) {
        Arrays.fill(out, at, at + classes, 0);
        int first = query * found.k();
        float nearest = found.distances()[first];
        for (int i = first; i < first + Math.min(ballot.k(), found.k()); i++) {
            float distance = found.distances()[i];
            float closeness = ballot.byDistance() && distance > nearest ? nearest / distance : 1;
            out[at + labels[found.indices()[i]]] += closeness * weights[found.indices()[i]];
        }
        Scores.normalise(out, at, classes);
    }

    @Override
    public void write(ModelOutput out) {
        out.writeInt(own.k());
        out.writeInt(own.byDistance() ? 1 : 0);
        out.writeInts(labels);
        out.writeFloats(weights);
        out.writeFloats(index.points());
    }

    static Voters read(ModelInput in, int width, int classes) {
        Ballot ballot = new Ballot(in.readInt(1, Knn.MOST_NEIGHBOURS), in.readInt(0, 1) == 1);
        int[] labels = Stored.within(in, 0, classes);
        in.require(labels.length > 0, "at least one row");
        float[] weights = Stored.notNegative(in, labels.length);
        NeighbourIndex index = NeighbourIndex.of(Stored.finite(in, (long) labels.length * width), width);
        return new Voters(index, labels, weights, classes, ballot);
    }
}

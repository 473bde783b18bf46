package org.sluice.cascade.canid;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.cascade.filter.TiledRows;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;

/** Algorithm 3: a row follows the filters' predictions from the root to a leaf, which labels it. */
sealed interface Node {
    /** Takes the rows that end in one leaf, and the last fork that filtered them on their way, if any. */
    interface Arrival {
        void accept(int[] rows, Leaf leaf, @Nullable Fork claimant);
    }

    /** Sends these rows down to their leaves. */
    void route(Dataset data, int[] rows, @Nullable Fork claimant, Arrival arrival);

    /** The training rows that came here. */
    int rows();

    /** The training rows of each class that ended here; the majority is the label. */
    record Leaf(int[] counts) implements Node {
        @Override
        public void route(Dataset data, int[] rows, @Nullable Fork claimant, Arrival arrival) {
            arrival.accept(rows, this, claimant);
        }

        /** Writes the class probabilities of these rows. */
        void classify(int[] rows, float[] probabilities) {
            float total = rows();
            for (int row : rows) {
                for (int label = 0; label < counts.length; label++) {
                    probabilities[row * counts.length + label] = counts[label] / total;
                }
            }
        }

        @Override
        public int rows() {
            return Arrays.stream(counts).sum();
        }
    }

    /** A filter for one class, and where the rows go that it takes for that class and that it lets pass. */
    record Fork(int label, FilterNetwork filter, Node filtered, Node passed) implements Node {
        @Override
        public void route(Dataset data, int[] rows, @Nullable Fork claimant, Arrival arrival) {
            if (rows.length > 0) {
                float[] outputs = filter.outputs(new TiledRows(data, rows));
                filtered.route(data, Indices.at(rows, i -> outputs[i] > 0), this, arrival);
                passed.route(data, Indices.at(rows, i -> !(outputs[i] > 0)), claimant, arrival);
            }
        }

        @Override
        public int rows() {
            return filtered.rows() + passed.rows();
        }
    }
}

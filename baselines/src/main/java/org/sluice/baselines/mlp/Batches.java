package org.sluice.baselines.mlp;

import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.sluice.core.data.Dataset;

/**
 * Feeds batches to a network on the CPU through arrays that are allocated once. A row's weight scales its one-hot label: as a
 * label mask, DL4J would multiply the logits by it too.
 */
final class Batches implements AutoCloseable {
    private final float[] rowMajor;
    private final int[] labels;
    private final float[] weights;
    private final int width;
    private final int classes;
    private final Map<Integer, Slot> bySize = new HashMap<>();

    Batches(Dataset train, float[] weights) {
        rowMajor = train.rowMajor(0, train.rows());
        labels = train.labels();
        this.weights = weights;
        width = train.width();
        classes = train.classes().size();
    }

    /** The array's memory on the host. */
    static FloatBuffer floatsOf(INDArray array) {
        return array.data().asNio().order(ByteOrder.nativeOrder()).asFloatBuffer();
    }

    /** One step on the rows that {@code order} names from {@code from} up to {@code to}. */
    void fit(MultiLayerNetwork network, int[] order, int from, int to) {
        Slot slot =
                bySize.computeIfAbsent(to - from, rows -> new Slot(new Staged(rows, width), new Staged(rows, classes)));
        Arrays.fill(slot.labels().values, 0);
        for (int i = 0; i < to - from; i++) {
            int row = order[from + i];
            System.arraycopy(rowMajor, row * width, slot.features().values, i * width, width);
            slot.labels().values[i * classes + labels[row]] = weights[row];
        }
        network.fit(slot.features().upload(), slot.labels().upload());
    }

    @Override
    public void close() {
        bySize.values().stream()
                .flatMap(slot -> Stream.of(slot.features(), slot.labels()))
                .forEach(staged -> staged.array.close());
    }

    private record Slot(Staged features, Staged labels) {}

    private static final class Staged {
        private final float[] values;
        private final INDArray array;
        private final FloatBuffer memory;

        Staged(int rows, int columns) {
            values = new float[Math.multiplyExact(rows, columns)];
            array = Nd4j.create(DataType.FLOAT, rows, columns);
            memory = floatsOf(array);
        }

        INDArray upload() {
            memory.put(0, values);
            return array;
        }
    }
}

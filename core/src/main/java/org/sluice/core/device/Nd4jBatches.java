package org.sluice.core.device;

import java.util.function.ObjIntConsumer;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.sluice.core.data.Dataset;

/** Moves rows to ND4J's device and results back, in batches that any card has room for. */
public final class Nd4jBatches {
    private static final int ROWS = 8192;

    private Nd4jBatches() {}

    /** Calls {@code body} with each batch of dense rows, and the index of its first row. */
    public static void forEach(Dataset rows, Device device, ObjIntConsumer<INDArray> body) {
        forEach(rows, ROWS, device, body);
    }

    /** The same, for work that has room for at most {@code mostRows} at once. */
    public static void forEach(Dataset rows, int mostRows, Device device, ObjIntConsumer<INDArray> body) {
        Nd4jRuntime.run(device, () -> {
            for (int from = 0; from < rows.rows(); from += mostRows) {
                int count = Math.min(mostRows, rows.rows() - from);
                try (INDArray batch = upload(rows.rowMajor(from, from + count), count)) {
                    body.accept(batch, from);
                }
            }
            return rows;
        });
    }

    /** A matrix of these values, which are given row after row. */
    public static INDArray upload(float[] values, int rows) {
        Nd4jRuntime.load();
        return Nd4j.create(values, new long[] {rows, values.length / rows}, 'c');
    }

    /** A matrix's values, row after row. It frees the matrix, since the collector does not notice a full card. */
    public static float[] download(INDArray matrix) {
        try (INDArray ordered = matrix.dup('c')) {
            if (matrix.closeable()) {
                matrix.close();
            }
            return ordered.data().asFloat();
        }
    }
}

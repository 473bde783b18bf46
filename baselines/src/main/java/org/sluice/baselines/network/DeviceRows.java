package org.sluice.baselines.network;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.sluice.baselines.fused.Target;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.device.Nd4jBatches;
import org.sluice.core.device.Resident;

/** Training rows on ND4J's device, where each batch is gathered. Weights scale the labels, for {@link RowWeightedLoss}. */
final class DeviceRows {
    private final Table all;
    private final Map<Integer, Table> batchesBySize = new HashMap<>();

    private record Table(INDArray features, INDArray labels) {
        Table withRows(int rows) {
            return new Table(
                    Nd4j.create(DataType.FLOAT, rows, features.columns()),
                    Nd4j.create(DataType.FLOAT, rows, labels.columns()));
        }

        void close() {
            features.close();
            labels.close();
        }
    }

    private DeviceRows(Dataset train, float[] weights, Target target) {
        int rows = train.rows();
        float[] features = train.rowMajor(0, rows);
        float[] labels = target == Target.FEATURES ? features : weightedClasses(train, weights);
        all = new Table(Nd4jBatches.upload(features, rows), Nd4jBatches.upload(labels, rows));
    }

    /** Runs a fit on these rows, which stay on a GPU for the next fit. ND4J keeps a copy on the host as well. */
    static <R> R use(Dataset train, Target target, Device device, Function<DeviceRows, R> fit) {
        float[] weights = train.weights();
        long outputs =
                target == Target.FEATURES ? train.width() : train.classes().size();
        Resident.Upload<DeviceRows> upload = new Resident.Upload<>(
                List.of(target, outputs),
                (train.width() + outputs) * train.rows() * Float.BYTES,
                () -> new DeviceRows(train, weights, target),
                DeviceRows::close);
        return Resident.ROWS.use(train, weights, device, upload, fit);
    }

    private static float[] weightedClasses(Dataset train, float[] weights) {
        int classes = train.classes().size();
        float[] labels = new float[Math.multiplyExact(train.rows(), classes)];
        for (int row = 0; row < train.rows(); row++) {
            labels[row * classes + train.labels()[row]] = weights[row];
        }
        return labels;
    }

    /** One step on the rows that {@code order} names from {@code from} up to {@code to}. */
    void fit(StockNetwork network, int[] order, int from, int to) {
        int[] rows = Arrays.copyOfRange(order, from, to);
        Table batch = batchesBySize.computeIfAbsent(rows.length, all::withRows);
        network.fit(
                Nd4j.pullRows(all.features, batch.features, 1, rows), Nd4j.pullRows(all.labels, batch.labels, 1, rows));
    }

    private void close() {
        all.close();
        batchesBySize.values().forEach(Table::close);
    }
}

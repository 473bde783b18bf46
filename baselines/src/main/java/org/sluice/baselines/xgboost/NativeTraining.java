package org.sluice.baselines.xgboost;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;
import ml.dmlc.xgboost4j.java.util.BigDenseMatrix;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.device.Resident;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.FitContext;
import org.sluice.core.param.Settings;

/** One fit in XGBoost's native library. Of its native memory, only rows on a GPU outlive it. */
final class NativeTraining {
    /** A matrix keeps its binned rows on the card that trained on it. */
    private static final Resident<DMatrix> RESIDENT = new Resident<>(DMatrix::dispose);

    private static final Set<Device> PROVEN = ConcurrentHashMap.newKeySet();

    private NativeTraining() {}

    /** Returns the booster as JSON. */
    static byte[] fit(Dataset train, Settings settings, FitContext context) {
        float[] weights = ClassWeights.perRow(train, settings);
        Map<String, Object> options =
                BoosterOptions.of(settings, train.classes().size(), context.seed(), context.device());
        options.put("base_score", BoosterOptions.baseScore(train, weights));
        return RESIDENT.use(train, weights, context.device(), () -> labelled(train, weights), matrix -> {
            try {
                return boost(matrix, options, settings.get(Xgboost.TREES), context.monitor());
            } catch (XGBoostError e) {
                throw failure(e);
            }
        });
    }

    /** XGBoost's message, without the native stack trace that follows it. */
    static RuntimeException failure(Exception cause) {
        return new IllegalStateException(
                "XGBoost failed: "
                        + String.valueOf(cause.getMessage())
                                .split("Stack trace:", 2)[0]
                                .strip(),
                cause);
    }

    private static DMatrix labelled(Dataset train, float[] weights) {
        float[] labels = new float[train.rows()];
        for (int row = 0; row < labels.length; row++) {
            labels[row] = train.labels()[row];
        }
        try {
            DMatrix matrix = matrixOf(train);
            matrix.setLabel(labels);
            matrix.setWeight(weights);
            return matrix;
        } catch (XGBoostError e) {
            throw failure(e);
        }
    }

    /** XGBoost would fall back to the CPU with only a line in its log, so ask first. */
    static void requireUsable(Device device) {
        try {
            if (device.isGpu() && !PROVEN.contains(device) && fallsBackToCpu(device)) {
                throw device.refusal("XGBoost", "its library finds no such card");
            }
            PROVEN.add(device);
        } catch (XGBoostError e) {
            throw failure(e);
        }
    }

    /** The Java API cannot read a booster's device, but only a booster on the CPU accepts the exact method. */
    private static boolean fallsBackToCpu(Device wanted) throws XGBoostError {
        DMatrix probe = new DMatrix(new float[] {0, 1}, 2, 1, Float.NaN);
        try {
            probe.setLabel(new float[] {0, 1});
            Map<String, Object> options = Map.of("tree_method", "exact", "device", wanted.toString(), "nthread", 1);
            boost(probe, options, 1, Monitor.SILENT);
            return true;
        } catch (XGBoostError refusedByGpu) {
            return false;
        } finally {
            probe.dispose();
        }
    }

    private static byte[] boost(DMatrix matrix, Map<String, Object> options, int rounds, Monitor monitor)
            throws XGBoostError {
        Booster booster = XGBoost.train(matrix, options, 0, Map.of(), null, null);
        try (Monitor.Task task = monitor.task("xgboost", rounds)) {
            for (int round = 0; round < rounds; round++) {
                booster.update(matrix, round);
                task.advance(1);
            }
            return booster.toByteArray("json");
        } finally {
            booster.dispose();
        }
    }

    /** Rows go straight to native memory: a Java array would be one more copy, and JNI would copy that again. */
    static DMatrix matrixOf(Dataset rows) throws XGBoostError {
        float[][] columns = rows.columns();
        BigDenseMatrix dense = new BigDenseMatrix(rows.rows(), rows.width());
        try {
            Parallel.forRanges(rows.rows(), 128, (from, to) -> {
                for (int feature = 0; feature < columns.length; feature++) {
                    for (int row = from; row < to; row++) {
                        dense.set(row, feature, columns[feature][row]);
                    }
                }
            });
            return new DMatrix(dense, Float.NaN);
        } finally {
            dense.dispose();
        }
    }
}

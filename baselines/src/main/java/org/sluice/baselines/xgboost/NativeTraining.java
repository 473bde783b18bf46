package org.sluice.baselines.xgboost;

import java.util.Map;
import java.util.function.Function;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;
import ml.dmlc.xgboost4j.java.util.BigDenseMatrix;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Resident;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.FitContext;
import org.sluice.core.param.Settings;

/** One fit in XGBoost's native library. Of its native memory, only rows on a GPU outlive it. */
final class NativeTraining {
    /** A matrix keeps its binned rows on the card that trained on it, and each value with its column on the host. */
    private static final long HOST_BYTES_PER_VALUE = 8;
    /** A row's offset, label and weight. */
    private static final long HOST_BYTES_PER_ROW = 16;

    private NativeTraining() {}

    /** Returns the booster as JSON. */
    static byte[] fit(Dataset train, Settings settings, FitContext context) {
        float[] weights = ClassWeights.perRow(train, settings);
        Map<String, Object> options =
                BoosterOptions.of(settings, train.classes().size(), context.seed(), context.device());
        options.put("base_score", BoosterOptions.baseScore(train, weights));
        Resident.Upload<DMatrix> upload = new Resident.Upload<>(
                DMatrix.class,
                train.rows() * (HOST_BYTES_PER_ROW + HOST_BYTES_PER_VALUE * train.width()),
                () -> labelled(train, weights),
                DMatrix::dispose);
        Function<DMatrix, byte[]> boosting =
                matrix -> boost(matrix, options, settings.get(Xgboost.TREES), context.monitor());
        return GpuProbe.PROOF.watch(
                context.device(), () -> Resident.ROWS.use(train, weights, context.device(), upload, boosting));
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

    private static byte[] boost(DMatrix matrix, Map<String, Object> options, int rounds, Monitor monitor) {
        try {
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
        } catch (XGBoostError e) {
            throw failure(e);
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

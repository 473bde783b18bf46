package org.sluice.baselines.xgboost;

import java.util.HashMap;
import java.util.Map;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;
import ml.dmlc.xgboost4j.java.util.BigDenseMatrix;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.FitContext;
import org.sluice.core.param.Settings;

/** One fit in XGBoost's native library. No native memory outlives it. */
final class NativeTraining {
    private NativeTraining() {}

    static BoostedTrees fit(Dataset train, Settings settings, FitContext context) {
        try {
            Device device = usableDevice(context);
            DMatrix matrix = matrixOf(train);
            try {
                float[] labels = new float[train.rows()];
                for (int row = 0; row < labels.length; row++) {
                    labels[row] = train.labels()[row];
                }
                matrix.setLabel(labels);
                matrix.setWeight(ClassWeights.perRow(train, settings));
                Map<String, Object> options = options(settings, train.classes().size(), context.seed(), device);
                byte[] json = boost(matrix, options, settings.get(Xgboost.TREES), context.monitor());
                return BoosterJson.parse(json, train.width(), train.classes().size(), device);
            } finally {
                matrix.dispose();
            }
        } catch (XGBoostError e) {
            throw new IllegalStateException("XGBoost failed: " + e.getMessage(), e);
        }
    }

    static Map<String, Object> options(Settings settings, int classes, long seed, Device device) {
        Map<String, Object> options = new HashMap<>();
        // Two classes need one tree a round, not two.
        options.putAll(
                classes == 2
                        ? Map.of("objective", "binary:logistic")
                        : Map.of("objective", "multi:softprob", "num_class", classes));
        options.put("tree_method", "hist");
        options.put("max_depth", settings.get(Xgboost.MAX_DEPTH));
        options.put("eta", settings.get(Xgboost.LEARNING_RATE));
        options.put("min_child_weight", settings.get(Xgboost.MIN_CHILD_WEIGHT));
        options.put("lambda", settings.get(Xgboost.L2));
        options.put("subsample", settings.get(Xgboost.SUBSAMPLE));
        options.put("colsample_bytree", settings.get(Xgboost.MAX_FEATURES));
        options.put("max_bin", settings.get(Xgboost.BINS));
        options.put("seed", Long.hashCode(seed) & Integer.MAX_VALUE);
        options.put("nthread", Parallel.threads());
        options.put("device", device.toString());
        options.put("verbosity", 0);
        return options;
    }

    /** XGBoost would fall back to the CPU with only a line in its log, so ask first. */
    private static Device usableDevice(FitContext context) throws XGBoostError {
        Device wanted = context.device();
        if (wanted.isGpu() && fallsBackToCpu(wanted)) {
            context.monitor().note("xgboost cannot use " + wanted + ", so it trains on the CPU.");
            return Device.CPU;
        }
        return wanted;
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

package org.sluice.baselines.xgboost;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.param.Settings;

/** Sluice's settings in XGBoost's words. */
final class BoosterOptions {
    private static final double SMALLEST_SHARE = 1e-6;

    private BoosterOptions() {}

    static Map<String, Object> of(Settings settings, int classes, long seed, Device device) {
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

    /**
     * XGBoost's own start, whose last digits it would let depend on the number of threads: of two classes the second's
     * share of the weight, and of more their centred log shares.
     */
    static String baseScore(Dataset train, float[] weights) {
        double[] totals = new double[train.classes().size()];
        for (int row = 0; row < weights.length; row++) {
            totals[train.labels()[row]] += weights[row];
        }
        double sum = Arrays.stream(totals).sum();
        if (totals.length == 2) {
            return String.valueOf((float) Math.clamp(totals[1] / sum, SMALLEST_SHARE, 1 - SMALLEST_SHARE));
        }
        double[] logs = Arrays.stream(totals)
                .map(total -> StrictMath.log(total / sum + SMALLEST_SHARE))
                .toArray();
        double mean = Arrays.stream(logs).sum() / logs.length;
        return Arrays.stream(logs)
                .mapToObj(log -> String.valueOf((float) (log - mean)))
                .collect(Collectors.joining(",", "[", "]"));
    }
}

package org.sluice.baselines.xgboost;

import java.util.Map;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.sluice.core.device.CardProof;
import org.sluice.core.device.Device;

/** Proves that XGBoost works on a card. Left alone it would fall back to the CPU, with only a line in its log. */
final class GpuProbe {
    static final CardProof PROOF = new CardProof("XGBoost", card -> prove(card, GpuProbe::fitTwoRows));

    private static final String ON_A_GPU = "tree method is not supported on GPU";
    private static final float[] ROWS = {0, 1};

    private GpuProbe() {}

    /** {@link #fitTwoRows}, or a stand-in for a card. */
    @FunctionalInterface
    interface Fit {
        float[] twoRows(Device device, String method);
    }

    static void prove(Device card, Fit fit) {
        if (fallsBackToCpu(card, fit)) {
            throw new IllegalStateException(
                    NativeLibrary.passedOverGpuBuild()
                            ? "this process has loaded its CPU build for an earlier fit"
                            : "its library finds no such card");
        }
        float[] answers = fit.twoRows(card, "hist");
        if (!(Math.abs(answers[0] - ROWS[0]) + Math.abs(answers[1] - ROWS[1]) < 1e-3)) {
            throw new IllegalStateException("it gave wrong answers on two rows");
        }
    }

    /** The Java API cannot read a booster's device, but only one on a GPU refuses the exact method in these words. */
    private static boolean fallsBackToCpu(Device card, Fit fit) {
        try {
            fit.twoRows(card, "exact");
            return true;
        } catch (IllegalStateException e) {
            if (String.valueOf(e.getMessage()).contains(ON_A_GPU)) {
                return false;
            }
            throw e;
        }
    }

    /** The predictions of one unshrunk tree, grown by this method, for two rows that are their own labels. */
    static float[] fitTwoRows(Device device, String method) {
        Map<String, Object> options = Map.of(
                "tree_method",
                method,
                "device",
                device.toString(),
                // It would take another card for one that is missing.
                "fail_on_invalid_gpu_id",
                true,
                "eta",
                1,
                "lambda",
                0,
                "nthread",
                1);
        try {
            DMatrix rows = new DMatrix(ROWS, 2, 1, Float.NaN);
            try {
                rows.setLabel(ROWS);
                Booster booster = XGBoost.train(rows, options, 0, Map.of(), null, null);
                try {
                    booster.update(rows, 0);
                    float[][] answers = booster.predict(rows);
                    return new float[] {answers[0][0], answers[1][0]};
                } finally {
                    booster.dispose();
                }
            } finally {
                rows.dispose();
            }
        } catch (XGBoostError e) {
            throw NativeTraining.failure(e);
        }
    }
}

package org.sluice.baselines.xgboost;

import java.io.IOException;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;

/** A booster that this process has just fitted, predicting in the native library on the same device. */
record NativeScoring(byte[] json, int classes, Device device) {
    float[] probabilities(Dataset rows) {
        float[][] result = new float[1][];
        predict(rows, new int[] {0}, (values, index) -> result[0] = values);
        return result[0];
    }

    /** Gives the probabilities after each of these numbers of rounds, with its index; 0 stands for all rounds. */
    void predict(Dataset rows, int[] rounds, ObjIntConsumer<float[]> probabilities) {
        GpuProbe.PROOF.watch(device, () -> {
            predictNatively(rows, rounds, probabilities);
            return rows;
        });
    }

    private void predictNatively(Dataset rows, int[] rounds, ObjIntConsumer<float[]> probabilities) {
        try {
            Booster booster = XGBoost.loadModel(json);
            try {
                booster.setParams(Map.of("device", device.toString(), "nthread", Parallel.threads()));
                DMatrix matrix = NativeTraining.matrixOf(rows);
                try {
                    for (int i = 0; i < rounds.length; i++) {
                        probabilities.accept(flattened(booster.predict(matrix, false, rounds[i])), i);
                    }
                } finally {
                    matrix.dispose();
                }
            } finally {
                booster.dispose();
            }
        } catch (XGBoostError | IOException e) {
            throw NativeTraining.failure(e);
        }
    }

    /** Of two classes, XGBoost gives only the second's probability. */
    private float[] flattened(float[][] byRow) {
        float[] values = new float[Math.multiplyExact(byRow.length, classes)];
        for (int row = 0; row < byRow.length; row++) {
            float[] all = classes == 2 ? new float[] {1 - byRow[row][0], byRow[row][0]} : byRow[row];
            System.arraycopy(all, 0, values, row * classes, classes);
        }
        return values;
    }
}

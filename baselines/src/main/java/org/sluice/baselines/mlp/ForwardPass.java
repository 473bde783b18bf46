package org.sluice.baselines.mlp;

import java.util.Arrays;
import java.util.List;
import org.sluice.baselines.math.MatrixKernel;
import org.sluice.baselines.math.Scores;

/** Runs a few rows through the layers and keeps each layer's outputs. For one thread. */
final class ForwardPass {
    private final List<Layer> layers;
    private final Squash squash;
    /** The inputs, then each layer's outputs. */
    private final float[][] values;

    ForwardPass(List<Layer> layers, Squash squash, int mostRows) {
        this.layers = layers;
        this.squash = squash;
        values = new float[layers.size() + 1][];
        Arrays.setAll(values, level -> new float[Math.multiplyExact(mostRows, stride(level))]);
    }

    /** Level 0 holds the inputs, for the caller to fill; the last holds the probabilities. */
    float[] values(int level) {
        return values[level];
    }

    /** The distance between rows of {@link #values}. */
    int stride(int level) {
        return level == 0 ? layers.get(0).inputs() : layers.get(level - 1).stride();
    }

    void run(int rows) {
        for (int level = 0; level < layers.size(); level++) {
            Layer layer = layers.get(level);
            float[] out = values[level + 1];
            MatrixKernel.Left in = new MatrixKernel.Left(values[level], rows, layer.inputs(), stride(level), 1);
            MatrixKernel.multiply(in, layer.values(), out, layer.stride());
            LayerKernel.addToRows(layer.values(), layer.biasesAt(), out, rows, layer.stride());
            if (level + 1 < layers.size()) {
                squash.apply(out, rows * layer.stride());
            } else {
                for (int row = 0; row < rows; row++) {
                    Scores.softmax(out, row * layer.stride(), layer.units());
                }
            }
        }
    }
}

package org.sluice.baselines.mlp;

import java.nio.FloatBuffer;
import java.util.List;
import org.sluice.baselines.math.MatrixKernel;

/** The gradient of the weighted cross-entropy over one slice of a batch. For one thread. */
final class BackwardPass {
    private final List<Layer> layers;
    private final Squash squash;
    private final ForwardPass forward;
    private final List<Layer> gradients;
    private final float[][] deltas;
    private final float[] targets;

    /** A batch as DL4J holds it: features, and one-hot labels times each row's weight. */
    record Batch(FloatBuffer features, FloatBuffer labels, int rows) {}

    BackwardPass(Architecture shape, List<Layer> layers, int mostRows) {
        this.layers = layers;
        squash = shape.squash();
        forward = new ForwardPass(layers, squash, mostRows);
        gradients = shape.emptyLayers();
        deltas = layers.stream()
                .map(layer -> new float[mostRows * layer.stride()])
                .toArray(float[][]::new);
        targets = new float[mostRows * shape.classes()];
    }

    float[] gradient(int level) {
        return gradients.get(level).values();
    }

    /** {@code transposed} holds each layer's weights unit by unit, in padded rows. */
    void run(Batch batch, int from, int to, float[][] transposed) {
        int rows = to - from;
        batch.features().get(from * forward.stride(0), forward.values(0), 0, rows * forward.stride(0));
        forward.run(rows);
        outputDeltas(batch, from, rows);
        for (int level = layers.size() - 1; level >= 0; level--) {
            Layer layer = layers.get(level);
            float[] inputs = forward.values(level);
            int inputStride = forward.stride(level);
            MatrixKernel.Left byInput = new MatrixKernel.Left(inputs, layer.inputs(), rows, 1, inputStride);
            MatrixKernel.multiply(byInput, deltas[level], gradient(level), layer.stride());
            LayerKernel.sumRows(deltas[level], rows, layer.stride(), gradient(level), layer.biasesAt());
            if (level > 0) {
                MatrixKernel.Left byRow = new MatrixKernel.Left(deltas[level], rows, layer.units(), layer.stride(), 1);
                MatrixKernel.multiply(byRow, transposed[level], deltas[level - 1], inputStride);
                squash.scaleBySlope(deltas[level - 1], inputs, rows * inputStride);
            }
        }
    }

    private void outputDeltas(Batch batch, int from, int rows) {
        int last = layers.size() - 1;
        int classes = layers.get(last).units();
        int stride = layers.get(last).stride();
        batch.labels().get(from * classes, targets, 0, rows * classes);

        float[] probabilities = forward.values(last + 1);
        float[] out = deltas[last];
        float scale = 1f / batch.rows();
        for (int row = 0; row < rows; row++) {
            float weight = 0;
            for (int label = 0; label < classes; label++) {
                weight += targets[row * classes + label];
            }
            for (int label = 0; label < classes; label++) {
                out[row * stride + label] =
                        (weight * probabilities[row * stride + label] - targets[row * classes + label]) * scale;
            }
        }
    }
}

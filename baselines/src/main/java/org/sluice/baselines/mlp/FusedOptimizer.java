package org.sluice.baselines.mlp;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.deeplearning4j.nn.conf.layers.BaseLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.deeplearning4j.optimize.solvers.StochasticGradientDescent;
import org.deeplearning4j.optimize.stepfunctions.NegativeGradientStepFunction;
import org.nd4j.linalg.learning.config.Adam;
import org.sluice.baselines.math.MatrixKernel;
import org.sluice.core.Parallel;

/**
 * A DL4J optimizer that takes the same Adam step as the stock one. That one makes dozens of native calls a step, whose
 * fixed costs dwarf a small network's arithmetic; this one makes none.
 */
final class FusedOptimizer extends StochasticGradientDescent {
    /** Batches are cut into slices of this many rows, for the cache and for threads. */
    private static final int SLICE_ROWS = 256;

    private static final int MOST_SLICES = 16;

    private final MultiLayerNetwork network;
    private final Adam adam;
    private final float l2;
    private final List<Layer> layers;
    private final List<Layer> means;
    private final List<Layer> squares;
    private final float[][] transposed;
    private final FloatBuffer parameters;
    private final int sliceRows;
    private final List<BackwardPass> slices;

    FusedOptimizer(MultiLayerNetwork network, Architecture shape, double l2, int batchRows) {
        super(network.conf(), new NegativeGradientStepFunction(), List.of(), network);
        this.network = network;
        this.l2 = (float) l2;
        adam = (Adam) ((BaseLayer) network.getLayer(0).conf().getLayer()).getIUpdater();
        parameters = Batches.floatsOf(network.params());
        List<Layer> start = shape.layers(network.params().data().asFloat());
        layers = start;
        means = shape.emptyLayers();
        squares = shape.emptyLayers();
        transposed = layers.stream()
                .map(layer -> new float[layer.units() * MatrixKernel.padded(layer.inputs())])
                .toArray(float[][]::new);
        int count = Math.min(MOST_SLICES, (batchRows + SLICE_ROWS - 1) / SLICE_ROWS);
        int rows = (batchRows + count - 1) / count;
        sliceRows = rows;
        slices = Stream.generate(() -> new BackwardPass(shape, start, rows))
                .limit(count)
                .toList();
        publish();
    }

    @Override
    public boolean optimize(LayerWorkspaceMgr workspaces) {
        BackwardPass.Batch batch = new BackwardPass.Batch(
                Batches.floatsOf(network.getInput()), Batches.floatsOf(network.getLabels()), network.batchSize());

        Parallel.forRanges(
                batch.rows(),
                sliceRows,
                (from, to) -> slices.get(from / sliceRows).run(batch, from, to, transposed));
        incrementIterationCount(network, 1);
        LayerKernel.Step step = step(network.getIterationCount());
        for (int level = 0; level < layers.size(); level++) {
            Layer layer = layers.get(level);
            float[] gradient = slices.get(0).gradient(level);
            for (int slice = 1; slice * sliceRows < batch.rows(); slice++) {
                LayerKernel.add(slices.get(slice).gradient(level), gradient);
            }
            LayerKernel.penalise(layer.values(), gradient, layer.biasesAt(), l2);
            LayerKernel.adam(
                    layer.values(),
                    gradient,
                    means.get(level).values(),
                    squares.get(level).values(),
                    step);
        }
        publish();
        return true;
    }

    private LayerKernel.Step step(int number) {
        double rate = adam.getLearningRate()
                * Math.sqrt(1 - StrictMath.pow(adam.getBeta2(), number))
                / (1 - StrictMath.pow(adam.getBeta1(), number));
        return new LayerKernel.Step(
                (float) adam.getBeta1(), (float) adam.getBeta2(), (float) adam.getEpsilon(), (float) rate);
    }

    /** Writes the weights to the network. DL4J keeps them transposed, as the backward pass needs them too. */
    private void publish() {
        parameters.rewind();
        for (int level = 0; level < layers.size(); level++) {
            Layer layer = layers.get(level);
            int length = MatrixKernel.padded(layer.inputs());
            layer.transposeInto(transposed[level], length);
            for (int unit = 0; unit < layer.units(); unit++) {
                parameters.put(transposed[level], unit * length, layer.inputs());
            }
            parameters.put(layer.values(), layer.biasesAt(), layer.units());
        }
    }
}

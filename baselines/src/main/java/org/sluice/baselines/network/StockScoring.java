package org.sluice.baselines.network;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.deeplearning4j.nn.conf.layers.BaseLayer;
import org.nd4j.linalg.activations.impl.ActivationSigmoid;
import org.nd4j.linalg.activations.impl.ActivationSoftmax;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.sluice.baselines.math.Scores;
import org.sluice.baselines.wiring.Blueprint;
import org.sluice.core.InputException;
import org.sluice.core.Lazy;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.device.Nd4jBatches;

/** Predicts with DL4J. Its networks keep state, so each thread borrows one; all share the parameters. Thread-safe. */
final class StockScoring {
    private static final int VALUES_IN_A_BATCH = 1 << 22;
    private static final int BATCHES_FOR_A_THREAD = 8;

    private final Blueprint blueprint;
    private final Device device;
    private final Lazy<INDArray> parameters;
    private final Queue<StockNetwork> idle = new ConcurrentLinkedQueue<>();

    StockScoring(Blueprint blueprint, float[] parameters, Device device) {
        this.blueprint = blueprint;
        this.device = device;
        this.parameters = new Lazy<>(() -> Nd4j.createFromArray(parameters));
    }

    float[] probabilities(Dataset rows) {
        int classes = blueprint.classes();
        float[] values = new float[Math.multiplyExact(rows.rows(), classes)];
        int batchRows = Math.clamp(VALUES_IN_A_BATCH / blueprint.valuesInARow(), 1, device.isGpu() ? 8192 : 512);
        int range = device.isGpu() ? Integer.MAX_VALUE : BATCHES_FOR_A_THREAD * batchRows;
        Parallel.forRanges(
                rows.rows(),
                range,
                (first, last) ->
                        Nd4jBatches.forEach(rows.slice(first, last).dense(), batchRows, device, (batch, from) -> {
                            float[] outputs = outputs(batch);
                            System.arraycopy(outputs, 0, values, (first + from) * classes, outputs.length);
                        }));
        boolean shares = blueprint.wiring().output().layer() instanceof BaseLayer last
                && (last.getActivationFn() instanceof ActivationSoftmax
                        || last.getActivationFn() instanceof ActivationSigmoid);
        for (int at = 0; at < values.length; at += classes) {
            if (shares) {
                Scores.normalise(values, at, classes);
            } else {
                Scores.softmax(values, at, classes);
            }
        }
        return values;
    }

    private float[] outputs(INDArray batch) {
        try {
            StockNetwork network = idle.poll();
            if (network == null) {
                network = StockNetwork.of(blueprint, parameters.get());
            }
            float[] outputs = Nd4jBatches.download(network.output(batch));
            if (outputs.length != batch.size(0) * blueprint.classes()) {
                throw new IllegalStateException("it does not give one value for each row and class");
            }
            idle.add(network);
            return outputs;
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException e) {
            throw blueprint.misfit(e);
        }
    }
}

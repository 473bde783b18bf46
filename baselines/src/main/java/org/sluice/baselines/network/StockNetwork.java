package org.sluice.baselines.network;

import java.util.List;
import java.util.function.Function;
import org.deeplearning4j.nn.api.Model;
import org.deeplearning4j.nn.api.OptimizationAlgorithm;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.MultiLayerConfiguration;
import org.deeplearning4j.nn.conf.graph.LayerVertex;
import org.deeplearning4j.nn.conf.layers.BaseOutputLayer;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.LossLayer;
import org.deeplearning4j.nn.conf.layers.RnnLossLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.optimize.api.TrainingListener;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.nd4j.linalg.lossfunctions.ILossFunction;
import org.nd4j.linalg.lossfunctions.impl.LossMCXENT;
import org.nd4j.linalg.lossfunctions.impl.LossSparseMCXENT;
import org.sluice.baselines.fused.Target;
import org.sluice.baselines.wiring.Blueprint;
import org.sluice.baselines.wiring.Wiring;
import org.sluice.core.device.Nd4jBatches;

/**
 * Either kind of DL4J network, taking and giving matrices of rows. A sequence's last step gives the classes. For one thread
 * at a time, and left to the collector: closing a network forces a full collection.
 */
final class StockNetwork {
    private final Blueprint blueprint;
    private final Model model;

    private StockNetwork(Blueprint blueprint, Wiring own, @Nullable INDArray parameters) {
        this.blueprint = blueprint;
        if (own.configuration() instanceof MultiLayerConfiguration stack) {
            MultiLayerNetwork network = new MultiLayerNetwork(stack);
            network.init(parameters, false);
            model = network;
        } else {
            ComputationGraph network = new ComputationGraph((ComputationGraphConfiguration) own.configuration());
            network.init(parameters, false);
            model = network;
        }
    }

    /** It uses the array itself. */
    static StockNetwork of(Blueprint blueprint, INDArray parameters) {
        return new StockNetwork(blueprint, blueprint.copy(), parameters);
    }

    /** With the parameters that its configuration draws. */
    static StockNetwork drawn(Blueprint blueprint, long seed) {
        return new StockNetwork(blueprint, seeded(blueprint, seed), null);
    }

    /** One that takes its labels as {@link DeviceRows} gives them. */
    static StockNetwork forTraining(
            Blueprint blueprint, Target target, float[] parameters, long seed, List<TrainingListener> listeners) {
        Wiring own = seeded(blueprint, seed);
        if (target == Target.CLASS) {
            weighLoss(own, listeners);
        }
        StockNetwork network = new StockNetwork(blueprint, own, Nd4j.createFromArray(parameters));
        network.model.setListeners(listeners);
        return network;
    }

    private static void weighLoss(Wiring own, List<TrainingListener> listeners) {
        LayerVertex vertex = (LayerVertex) own.output().content();
        // A line search reads the score too.
        boolean scored = !listeners.isEmpty()
                || vertex.getLayerConf().getOptimizationAlgo() != OptimizationAlgorithm.STOCHASTIC_GRADIENT_DESCENT;
        Layer last = own.output().layer();
        if (last instanceof BaseOutputLayer output) {
            output.setLossFn(weighted(output.getLossFn(), scored));
        } else if (last instanceof LossLayer output) {
            output.setLossFn(weighted(output.getLossFn(), scored));
        } else if (last instanceof RnnLossLayer output) {
            output.setLossFn(weighted(output.getLossFn(), scored));
        }
    }

    Model model() {
        return model;
    }

    float[] parameters() {
        return Nd4jBatches.download(model.params().dup());
    }

    void fit(INDArray rows, INDArray labels) {
        long[] shape = blueprint.outputShape();
        // Earlier steps have no label, and so no weight.
        INDArray targets = shape.length == 1 ? labels : Nd4j.zeros(DataType.FLOAT, rows.size(0), shape[0], shape[1]);
        if (shape.length > 1) {
            lastStep(targets).assign(labels);
        }
        withInputs(rows, inputs -> {
            if (model instanceof MultiLayerNetwork stack) {
                stack.fit(inputs[0], targets);
            } else {
                ((ComputationGraph) model).fit(inputs, new INDArray[] {targets});
            }
            return targets;
        });
        if (shape.length > 1) {
            targets.close();
        }
    }

    void countEpoch() {
        if (model instanceof MultiLayerNetwork stack) {
            stack.incrementEpochCount();
        } else {
            ((ComputationGraph) model).incrementEpochCount();
        }
    }

    INDArray output(INDArray rows) {
        INDArray output = withInputs(
                rows,
                inputs -> model instanceof MultiLayerNetwork stack
                        ? stack.output(inputs[0])
                        : ((ComputationGraph) model).outputSingle(inputs));
        if (output.rank() == 2) {
            return output;
        }
        INDArray last = lastStep(output).dup();
        if (output.closeable()) {
            output.close();
        }
        return last;
    }

    /** Frees the reshaped copies at once, since the collector does not notice a full card. */
    private INDArray withInputs(INDArray rows, Function<INDArray[], INDArray> work) {
        List<INDArray> inputs = blueprint.arrange(rows);
        try {
            return work.apply(inputs.toArray(INDArray[]::new));
        } finally {
            inputs.stream().filter(input -> input.rank() > 2).forEach(INDArray::close);
        }
    }

    private static INDArray lastStep(INDArray sequences) {
        return sequences.get(NDArrayIndex.all(), NDArrayIndex.all(), NDArrayIndex.point(sequences.size(2) - 1));
    }

    private static ILossFunction weighted(ILossFunction loss, boolean scored) {
        return new RowWeightedLoss(
                loss instanceof LossSparseMCXENT sparse ? new LossMCXENT(sparse.getWeights()) : loss, scored);
    }

    /** ND4J has a generator for each thread, so fits side by side do not disturb each other. */
    private static Wiring seeded(Blueprint blueprint, long seed) {
        // A seed of 0 would mean the clock.
        long usable = seed | 1;
        Wiring own = blueprint.copy();
        own.vertices().stream()
                .filter(vertex -> vertex.layer() != null)
                .forEach(vertex ->
                        ((LayerVertex) vertex.content()).getLayerConf().setSeed(usable));
        if (own.configuration() instanceof ComputationGraphConfiguration graph) {
            graph.getDefaultConfiguration().setSeed(usable);
        }
        Nd4j.getRandom().setSeed(usable);
        return own;
    }
}

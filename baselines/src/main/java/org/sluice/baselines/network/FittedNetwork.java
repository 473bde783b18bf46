package org.sluice.baselines.network;

import java.util.Optional;
import java.util.function.Function;
import org.deeplearning4j.nn.api.Model;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.sluice.baselines.fused.FusedScoring;
import org.sluice.baselines.fused.Fusion;
import org.sluice.baselines.fused.Target;
import org.sluice.baselines.math.Stored;
import org.sluice.baselines.wiring.Blueprint;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.device.Nd4jBatches;
import org.sluice.core.device.Nd4jRuntime;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.Rescored;

/** A trained DL4J network: its configuration and parameters. */
public final class FittedNetwork implements Classifier {
    private final Blueprint blueprint;
    private final float[] parameters;
    private final Device device;
    private final Function<Dataset, float[]> scoring;

    /**
     * Joins a configuration to its trained parameters.
     *
     * @param blueprint the configuration, with its sizes set
     * @param parameters in DL4J's order
     * @param device where it predicts
     */
    public FittedNetwork(Blueprint blueprint, float[] parameters, Device device) {
        this.blueprint = blueprint;
        this.parameters = parameters;
        this.device = device;
        Optional<Fusion> fusion = device.isGpu() ? Optional.empty() : Fusion.of(blueprint, Target.CLASS);
        scoring = fusion.isPresent()
                ? new FusedScoring(fusion.get().plan(), parameters)::probabilities
                : new StockScoring(blueprint, parameters, device)::probabilities;
    }

    static FittedNetwork read(ModelInput in, int features, int classes) {
        Blueprint blueprint = Blueprint.read(in, features, classes);
        return new FittedNetwork(blueprint, Stored.finite(in, blueprint.parameters()), Device.CPU);
    }

    /** {@return a new, plain DL4J network with the same outputs, if the configuration was a list of layers} */
    public MultiLayerNetwork toNetwork() {
        return export(MultiLayerNetwork.class, "The network is a graph. Use toGraph().");
    }

    /** {@return a new, plain DL4J network with the same outputs, if the configuration was a graph} */
    public ComputationGraph toGraph() {
        return export(ComputationGraph.class, "The network is a list of layers. Use toNetwork().");
    }

    /**
     * {@return prepared rows as the DL4J network takes them: an array for each of its inputs}
     * @param rows the output of the detector's transformer
     */
    public INDArray[] inputs(Dataset rows) {
        Nd4jRuntime.start(device);
        INDArray matrix = Nd4jBatches.upload(rows.dense().rowMajor(0, rows.rows()), rows.rows());
        return blueprint.arrange(matrix).toArray(INDArray[]::new);
    }

    /** {@return a copy of the parameters, in DL4J's order} */
    public float[] parameters() {
        return parameters.clone();
    }

    @Override
    public float[] probabilities(Dataset rows) {
        return scoring.apply(rows);
    }

    @Override
    public Optional<Classifier> on(Device target) {
        Nd4jRuntime.start(target);
        return Optional.of(new Rescored(this, new StockScoring(blueprint, parameters, target)::probabilities));
    }

    @Override
    public Device device() {
        return device;
    }

    @Override
    public void write(ModelOutput out) {
        blueprint.write(out);
        out.writeFloats(parameters);
    }

    private <T extends Model> T export(Class<T> kind, String otherwise) {
        Nd4jRuntime.start(device);
        Model model =
                StockNetwork.of(blueprint, Nd4j.createFromArray(parameters)).model();
        if (!kind.isInstance(model)) {
            throw new InputException(otherwise);
        }
        return kind.cast(model);
    }
}

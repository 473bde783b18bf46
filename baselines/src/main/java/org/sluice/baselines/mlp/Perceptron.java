package org.sluice.baselines.mlp;

import java.util.Optional;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.sluice.baselines.fused.FusedScoring;
import org.sluice.baselines.fused.Target;
import org.sluice.baselines.math.Stored;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.Rescored;

/** A fitted {@link Mlp}. It keeps the DL4J network's parameters, and predicts without loading ND4J. */
public final class Perceptron implements Classifier {
    private final Architecture shape;
    private final float[] parameters;
    private final FusedScoring scoring;
    private final Device device;

    Perceptron(Architecture shape, float[] parameters, Device device) {
        this.shape = shape;
        this.parameters = parameters;
        this.device = device;
        scoring = shape.scoring(parameters);
    }

    /** A plain DL4J network with the same outputs. */
    public MultiLayerNetwork toNetwork() {
        return shape.network(parameters, device).toNetwork();
    }

    @Override
    public Optional<Classifier> on(Device target) {
        return shape.network(parameters, target).on(target).map(placed -> new Rescored(this, placed::probabilities));
    }

    @Override
    public float[] probabilities(Dataset rows) {
        return scoring.probabilities(rows);
    }

    @Override
    public Device device() {
        return device;
    }

    @Override
    public void write(ModelOutput out) {
        shape.write(out);
        out.writeFloats(parameters);
    }

    static Perceptron read(ModelInput in, int features, int classes) {
        Architecture shape = Architecture.read(in, features, classes, Target.CLASS);
        return new Perceptron(shape, Stored.finite(in, shape.parameters()), Device.CPU);
    }
}

package org.sluice.baselines.mlp;

import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.sluice.baselines.fused.FusedScoring;
import org.sluice.baselines.fused.Target;
import org.sluice.baselines.math.Stored;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

/**
 * A fitted {@link Autoencoder}. The odds of unknown are a row's error over the threshold, so both probabilities keep the
 * errors' order however large or small these are. It predicts without loading ND4J.
 */
public final class Reconstruction implements Classifier {
    /** Keeps the odds defined where benign rows are rebuilt exactly. */
    private static final double LEAST_THRESHOLD = 1e-20;

    private final Architecture shape;
    private final float[] parameters;
    private final double threshold;
    private final Device device;
    private final FusedScoring scoring;

    Reconstruction(Architecture shape, float[] parameters, double threshold, Device device) {
        this.shape = shape;
        this.parameters = parameters;
        this.threshold = Math.max(LEAST_THRESHOLD, threshold);
        this.device = device;
        scoring = shape.scoring(parameters);
    }

    static Reconstruction read(ModelInput in, int features) {
        Architecture shape = Architecture.read(in, features, features, Target.FEATURES);
        float[] parameters = Stored.finite(in, shape.parameters());
        double threshold = in.readDouble();
        in.require(threshold > 0 && Double.isFinite(threshold), "a positive threshold");
        return new Reconstruction(shape, parameters, threshold, Device.CPU);
    }

    /** The sum of squared errors above which a row is unknown. */
    public double threshold() {
        return threshold;
    }

    /** A plain DL4J network that rebuilds prepared rows. */
    public MultiLayerNetwork toNetwork() {
        return shape.network(parameters, device).toNetwork();
    }

    @Override
    public float[] probabilities(Dataset rows) {
        double[] errors = scoring.squaredErrors(rows);
        float[] values = new float[Math.multiplyExact(2, errors.length)];
        for (int row = 0; row < errors.length; row++) {
            values[2 * row] = (float) (threshold / (threshold + errors[row]));
            values[2 * row + 1] = (float) (errors[row] / (threshold + errors[row]));
        }
        return values;
    }

    @Override
    public Device device() {
        return device;
    }

    @Override
    public void write(ModelOutput out) {
        shape.write(out);
        out.writeFloats(parameters);
        out.writeDouble(threshold);
    }
}

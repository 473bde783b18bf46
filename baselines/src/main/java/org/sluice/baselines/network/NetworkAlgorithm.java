package org.sluice.baselines.network;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.deeplearning4j.optimize.api.TrainingListener;
import org.sluice.baselines.fused.Target;
import org.sluice.baselines.wiring.Blueprint;
import org.sluice.baselines.wiring.Wiring;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.device.Nd4jRuntime;
import org.sluice.core.learn.Algorithm;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/**
 * A model that is a DL4J network. A subclass gives the configuration, and declares {@link #EPOCHS}, {@link #BATCH},
 * {@link #PATIENCE}, {@link #OPTIMIZER} and both of {@link ClassWeights} among its parameters. {@link Cnn} is an example.
 */
public abstract class NetworkAlgorithm implements Algorithm, Cloneable {
    /** The most passes over the training rows. */
    public static final Parameter<Integer> EPOCHS =
            Parameter.integer("epochs", 100, 1, 1_000_000, "The most passes over the training rows");
    /** The rows in each step. */
    public static final Parameter<Integer> BATCH = Parameter.integer("batch", 128, 1, 65_536, "Rows in each step");
    /** The epochs without a lower validation loss after which a fit stops; 0 never stops. */
    public static final Parameter<Integer> PATIENCE = Parameter.integer(
            "patience",
            15,
            0,
            1_000_000,
            "Stop after this many epochs without a lower loss on a tenth of the rows, and keep the best; 0 never stops");
    /** Whether steps on the CPU are fused, or are DL4J's own. */
    public static final Parameter<String> OPTIMIZER = Parameter.choice(
            "optimizer",
            List.of("fused", "nd4j"),
            "Computes each step in one pass on the CPU where the layers allow, or as DL4J's separate ND4J operations");

    /** For subclasses that train with Adam. */
    public static final Parameter<Double> LEARNING_RATE =
            Parameter.real("learning_rate", 0.003, 1e-9, 10, "Adam's step size").searched("0.001,0.003");

    private List<TrainingListener> listeners = List.of();

    /** Starts with no listeners. */
    protected NetworkAlgorithm() {}

    /**
     * {@return a new configuration} Its input and output sizes are set afterwards, so it need not have them.
     * @param settings a value for each parameter
     * @param features the number of prepared features
     * @param classes the number of outputs
     */
    protected abstract Wiring configure(Settings settings, int features, int classes);

    /**
     * {@return what the network learns to give} One of {@link Target#FEATURES} must be one that can be fused, and has
     * an output for each feature and no class weights.
     */
    protected Target target() {
        return Target.CLASS;
    }

    /**
     * {@return the parameters to start from, in DL4J's order; empty to draw them as the configuration says}
     * @param settings a value for each parameter
     * @param features the number of prepared features
     * @param classes the number of outputs
     * @param random seeded for this fit
     */
    protected Optional<float[]> initialParameters(
            Settings settings, int features, int classes, SplittableRandom random) {
        return Optional.empty();
    }

    /**
     * {@return a copy whose fits report to these listeners} DL4J itself then takes the steps, so that they see
     * everything.
     * @param added they replace any earlier ones; fits that run side by side call them from their own threads
     */
    public final NetworkAlgorithm withListeners(TrainingListener... added) {
        try {
            NetworkAlgorithm copy = (NetworkAlgorithm) clone();
            copy.listeners = List.of(added);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public boolean runsByDefault() {
        return false;
    }

    /** Early stopping keeps a network from it. */
    @Override
    public boolean memorises(Settings settings) {
        return settings.get(PATIENCE) == 0;
    }

    @Override
    public CategoryEncoding categoryEncoding() {
        return CategoryEncoding.ONE_HOT;
    }

    @Override
    public Engine engine(Settings settings) {
        return Engine.ND4J;
    }

    @Override
    public void start(Settings settings, Device device) {
        Nd4jRuntime.start(device);
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        return train(train, settings, context);
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        return FittedNetwork.read(in, features, classes);
    }

    /**
     * Configures the network and trains it.
     *
     * @param train prepared training rows
     * @param settings a value for each parameter
     * @param context the seed, device and monitor of the fit
     * @return the trained network
     */
    protected final FittedNetwork train(Dataset train, Settings settings, FitContext context) {
        start(settings, context.device());
        int features = train.width();
        int outputs = target() == Target.CLASS ? train.classes().size() : features;
        Blueprint blueprint = Blueprint.of(configure(settings, features, outputs), features, outputs);
        return new Training(blueprint, target(), train, settings, context)
                .run(random -> initialParameters(settings, features, outputs, random), listeners);
    }
}

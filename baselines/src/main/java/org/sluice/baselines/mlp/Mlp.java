package org.sluice.baselines.mlp;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.nd4j.linalg.learning.config.Adam;
import org.sluice.baselines.fused.Squash;
import org.sluice.baselines.network.FittedNetwork;
import org.sluice.baselines.network.NetworkAlgorithm;
import org.sluice.baselines.wiring.Wiring;
import org.sluice.core.Names;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** A multi-layer perceptron with a softmax output, trained by Adam on class-weighted cross-entropy. */
public final class Mlp extends NetworkAlgorithm {
    static final Parameter<Hidden> HIDDEN = Parameter.custom(
                    "hidden", Hidden.parse("128x64"), Hidden.EXPECTS, Hidden::parse, "The sizes of the hidden layers")
            .searched("64x32,128x64,256x128");
    static final Parameter<String> ACTIVATION =
            Parameter.choice("activation", List.of("relu", "sigmoid", "tanh"), "The hidden layers' activation");
    static final Parameter<Double> L2 =
            Parameter.real("l2", 1e-6, 0, 1000, "Adds l2 / 2 times the squared weights to the mean loss");

    @Override
    public String name() {
        return "mlp";
    }

    @Override
    public String summary() {
        return "Multi-layer perceptron, on DL4J";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(
                HIDDEN,
                ACTIVATION,
                EPOCHS,
                BATCH,
                LEARNING_RATE,
                L2,
                PATIENCE,
                OPTIMIZER,
                ClassWeights.POWER,
                ClassWeights.BENIGN.withDefault(4.0));
    }

    @Override
    public boolean runsByDefault() {
        return true;
    }

    @Override
    protected Wiring configure(Settings settings, int features, int classes) {
        return architecture(settings, features, classes).configure(common(settings));
    }

    @Override
    protected Optional<float[]> initialParameters(
            Settings settings, int features, int classes, SplittableRandom random) {
        return Optional.of(architecture(settings, features, classes).initialParameters(random));
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        FittedNetwork network = train(train, settings, context);
        Perceptron fitted = new Perceptron(
                architecture(settings, train.width(), train.classes().size()), network.parameters(), network.device());
        return context.device().isGpu() ? fitted.on(context.device()).orElseThrow() : fitted;
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        return Perceptron.read(in, features, classes);
    }

    static NeuralNetConfiguration.Builder common(Settings settings) {
        return new NeuralNetConfiguration.Builder()
                .updater(new Adam(settings.get(LEARNING_RATE)))
                .l2(settings.get(L2));
    }

    static Squash squash(Settings settings) {
        return Names.constant("activation", settings.get(ACTIVATION), Squash.class);
    }

    private Architecture architecture(Settings settings, int features, int classes) {
        return Architecture.of(features, settings.get(HIDDEN), classes, squash(settings), target());
    }
}

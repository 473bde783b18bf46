package org.sluice.baselines.mlp;

import java.util.List;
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

/** A multi-layer perceptron with a softmax output, trained by Adam on class-weighted cross-entropy. */
public final class Mlp implements Algorithm {
    static final Parameter<Hidden> HIDDEN = Parameter.custom(
                    "hidden", Hidden.parse("128x64"), Hidden.EXPECTS, Hidden::parse, "The sizes of the hidden layers")
            .searched("64x32,128x64,256x128");
    static final Parameter<String> ACTIVATION =
            Parameter.choice("activation", List.of("relu", "sigmoid", "tanh"), "The hidden layers' activation");
    static final Parameter<Integer> EPOCHS =
            Parameter.integer("epochs", 100, 1, 1_000_000, "The most passes over the training rows");
    static final Parameter<Integer> BATCH = Parameter.integer("batch", 128, 1, 65_536, "Rows in each step");
    static final Parameter<Double> LEARNING_RATE =
            Parameter.real("learning_rate", 0.003, 1e-9, 10, "Adam's step size").searched("0.001,0.003");
    static final Parameter<Double> L2 =
            Parameter.real("l2", 1e-6, 0, 1000, "Adds l2 / 2 times the squared weights to the mean loss");
    static final Parameter<Integer> PATIENCE = Parameter.integer(
            "patience",
            15,
            0,
            1_000_000,
            "Stop after this many epochs without a lower loss on a tenth of the rows, and keep the best; 0 never stops");
    static final Parameter<String> OPTIMIZER = Parameter.choice(
            "optimizer",
            List.of("fused", "nd4j"),
            "Computes each step in one pass on the CPU, or as DL4J's separate ND4J operations, as a GPU always does");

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
                ClassWeights.BENIGN);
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
        Perceptron fitted = new Training(train, settings, context).run();
        return context.device().isGpu() ? fitted.on(context.device()).orElseThrow() : fitted;
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        return Perceptron.read(in, features, classes);
    }
}

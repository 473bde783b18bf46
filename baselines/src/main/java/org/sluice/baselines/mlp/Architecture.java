package org.sluice.baselines.mlp;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.lossfunctions.impl.LossMSE;
import org.sluice.baselines.fused.FusedPlan;
import org.sluice.baselines.fused.FusedScoring;
import org.sluice.baselines.fused.Squash;
import org.sluice.baselines.fused.Target;
import org.sluice.baselines.math.Stored;
import org.sluice.baselines.network.FittedNetwork;
import org.sluice.baselines.wiring.Blueprint;
import org.sluice.baselines.wiring.Wiring;
import org.sluice.core.Names;
import org.sluice.core.device.Device;
import org.sluice.core.device.Nd4jRuntime;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

/** A network's shape: the widths from the inputs to the outputs, and the hidden layers' activation. */
record Architecture(int[] widths, Squash squash, Target target) {
    static Architecture of(int features, Hidden hidden, int outputs, Squash squash, Target target) {
        int[] widths = Stream.of(List.of(features), hidden.sizes(), List.of(outputs))
                .flatMap(List::stream)
                .mapToInt(Integer::intValue)
                .toArray();
        return new Architecture(widths, squash, target);
    }

    static Architecture read(ModelInput in, int features, int outputs, Target target) {
        Squash squash = Names.constant("activation", in.readString(), Squash.class);
        int[] sizes = Stored.within(in, 1, Hidden.MOST_UNITS + 1);
        in.require(sizes.length <= Hidden.MOST_LAYERS, "at most " + Hidden.MOST_LAYERS + " hidden layers");
        return of(features, new Hidden(Arrays.stream(sizes).boxed().toList()), outputs, squash, target);
    }

    void write(ModelOutput out) {
        out.writeString(Names.of(squash));
        out.writeInts(Arrays.copyOfRange(widths, 1, depth()));
    }

    FusedScoring scoring(float[] parameters) {
        return new FusedScoring(FusedPlan.dense(widths, squash, this::isSquashed), parameters);
    }

    FittedNetwork network(float[] parameters, Device device) {
        Nd4jRuntime.start(device);
        Wiring wiring = configure(new NeuralNetConfiguration.Builder());
        return new FittedNetwork(Blueprint.of(wiring, widths[0], outputs()), parameters, device);
    }

    /** By index into the widths. An autoencoder's narrowest layer is linear, since a few ReLU units can all die. */
    private boolean isSquashed(int layer) {
        int narrowest = IntStream.range(1, depth())
                .boxed()
                .min(Comparator.comparingInt(hidden -> widths[hidden]))
                .orElse(0);
        return layer < depth() && (target == Target.CLASS || layer != narrowest);
    }

    int depth() {
        return widths.length - 1;
    }

    int outputs() {
        return widths[depth()];
    }

    long parameters() {
        return IntStream.range(0, depth())
                .mapToLong(layer -> (widths[layer] + 1L) * widths[layer + 1])
                .sum();
    }

    /** Glorot's uniform weights in DL4J's order, drawn here because ND4J's generator differs between devices. */
    float[] initialParameters(SplittableRandom random) {
        float[] parameters = new float[Math.toIntExact(parameters())];
        int at = 0;
        for (int layer = 0; layer < depth(); layer++) {
            double bound = Math.sqrt(6.0 / (widths[layer] + widths[layer + 1]));
            for (int i = 0; i < widths[layer] * widths[layer + 1]; i++) {
                parameters[at++] = (float) random.nextDouble(-bound, bound);
            }
            at += widths[layer + 1];
        }
        return parameters;
    }

    Wiring configure(NeuralNetConfiguration.Builder common) {
        NeuralNetConfiguration.ListBuilder layers = common.list();
        for (int layer = 0; layer + 1 < depth(); layer++) {
            layers.layer(new DenseLayer.Builder()
                    .nIn(widths[layer])
                    .nOut(widths[layer + 1])
                    .activation(isSquashed(layer + 1) ? Activation.valueOf(squash.name()) : Activation.IDENTITY)
                    .build());
        }
        OutputLayer.Builder output = switch (target) {
            case CLASS -> new OutputLayer.Builder().activation(Activation.SOFTMAX);
            case FEATURES -> new OutputLayer.Builder(new LossMSE()).activation(Activation.IDENTITY);
        };
        return Wiring.of(
                layers.layer(output.nIn(widths[depth() - 1]).nOut(outputs()).build())
                        .build());
    }
}

package org.sluice.cascade.canid;

import java.util.SplittableRandom;
import org.sluice.cascade.filter.Boosting;
import org.sluice.cascade.filter.Examples;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.cascade.filter.Neuron;
import org.sluice.cascade.filter.TrainableNetwork;
import org.sluice.core.Seeds;
import org.sluice.core.data.Indices;

/** Algorithm 1, reconstructed from the paper's prose: learns a network's weights by boosting one neuron at a time. */
record FilterLearning(int neurons, int featuresPerNeuron, int passes, int rounds) {
    private static final double HIDDEN_LAMBDA = 0.02;
    private static final double OUTPUT_LAMBDA = 1;
    private static final double LARGEST_START_OUTPUT_WEIGHT = 0.2;

    /** The examples stand for 1 / {@code share} times as many rows, so the penalties shrink to match. */
    FilterNetwork learn(Examples examples, double share, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        TrainableNetwork network = new TrainableNetwork(
                examples, new Boosting(rounds, share * HIDDEN_LAMBDA, share * OUTPUT_LAMBDA, Boosting.ADABOOST));
        for (int j = 0; j < neurons; j++) {
            network.add(randomNeuron(examples, random));
        }
        for (int pass = 0; pass < passes; pass++) {
            network.pass();
        }
        return network.trained();
    }

    /** Random features with weights from U(0, 1), and the bias that centres their sum. */
    private Neuron randomNeuron(Examples examples, SplittableRandom random) {
        int[] features = Seeds.sample(Indices.range(0, examples.width()), featuresPerNeuron, random);
        float[] weights = new float[features.length];
        double meanSum = 0;
        for (int k = 0; k < features.length; k++) {
            weights[k] = (float) random.nextDouble();
            meanSum += weights[k] * examples.mean(features[k]);
        }
        return new Neuron(
                features, weights, (float) -meanSum, (float) (LARGEST_START_OUTPUT_WEIGHT * random.nextDouble()));
    }
}

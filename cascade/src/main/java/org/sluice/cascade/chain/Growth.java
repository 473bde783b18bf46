package org.sluice.cascade.chain;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.sluice.cascade.filter.Boosting;
import org.sluice.cascade.filter.Examples;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.cascade.filter.Neuron;
import org.sluice.cascade.filter.TrainableNetwork;
import org.sluice.core.Seeds;
import org.sluice.core.data.Indices;

/** Trains a network by growing it: each new neuron starts as the stump that best fits what the others get wrong. */
record Growth(int neurons, int featuresPerNeuron, int passes, Boosting boosting) {
    private static final float SLOPE = 16;
    private static final float EDGE = 0.06f;

    /** A quick, rough version for judging which rows and classes are hard. */
    Growth probe(int probeNeurons) {
        return new Growth(probeNeurons, featuresPerNeuron, 1, boosting);
    }

    FilterNetwork grow(Examples examples, Bins bins, SplittableRandom random) {
        TrainableNetwork network = new TrainableNetwork(examples, boosting);
        network.boostOutput();
        for (int j = 0; j < neurons; j++) {
            network.add(stumpNeuron(examples, network.distribution(), bins, random));
            network.boostOutput();
            network.boostHidden(j);
        }
        for (int pass = 1; pass < passes; pass++) {
            network.pass();
        }
        return network.trained();
    }

    /** Sees the best features of a random half, and at first uses only the best of those. */
    private Neuron stumpNeuron(Examples examples, float[] distribution, Bins bins, SplittableRandom random) {
        int[] offered = Seeds.sample(
                Indices.range(0, examples.width()), Math.max(featuresPerNeuron, (examples.width() + 1) / 2), random);
        StumpScores stumps = StumpScores.of(examples, distribution, bins, offered, random);
        int[] ranked = Indices.sortedBy(offered.length, k -> -stumps.gains()[k]);
        int[] features = Arrays.stream(ranked)
                .limit(featuresPerNeuron)
                .map(k -> offered[k])
                .toArray();
        float[] weights = new float[features.length];
        weights[0] = SLOPE;
        float threshold = Math.max(EDGE, Math.min(1 - EDGE, stumps.thresholds()[ranked[0]]));
        return new Neuron(features, weights, -SLOPE * threshold, 0);
    }
}

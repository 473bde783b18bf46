package org.sluice.cascade.chain;

import java.util.SplittableRandom;
import org.sluice.cascade.filter.Boosting;
import org.sluice.cascade.filter.Examples;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.cascade.filter.TrainableNetwork;

/**
 * Trains a network by growing it: each new neuron starts from what the others get wrong.
 *
 * @param ruleShare the share of neurons that start as rules; the others start as stumps
 */
record Growth(int neurons, int inputsPerNeuron, double ruleShare, int passes, Boosting boosting) {
    /** A quick, rough version for judging which rows and classes are hard. */
    Growth probe(int probeNeurons) {
        return new Growth(probeNeurons, inputsPerNeuron, ruleShare, 1, boosting);
    }

    /** For the last stage: fewer and wider neurons, which spread their weight over the features that say the same. */
    Growth wide(int inputs) {
        return new Growth(
                (3 * neurons + 3) / 4,
                inputs,
                ruleShare / 2,
                (passes + 1) / 2,
                new Boosting(
                        boosting.rounds(),
                        boosting.hiddenLambda() / 4,
                        boosting.outputLambda() / 2,
                        boosting.exponentCap()));
    }

    FilterNetwork grow(Examples examples, Bins bins, SplittableRandom random) {
        TrainableNetwork network = new TrainableNetwork(examples, boosting);
        NeuronSeeder seeder = new NeuronSeeder(examples.width(), inputsPerNeuron, random);
        network.boostOutput();
        for (int j = 0; j < neurons; j++) {
            HeavyRows rows = HeavyRows.of(examples, network.distribution(), bins, random);
            network.add(random.nextDouble() < ruleShare ? seeder.rule(rows) : seeder.stump(rows));
            network.boostOutput();
            network.boostHidden(j);
        }
        for (int pass = 1; pass < passes; pass++) {
            network.pass();
        }
        return network.trained();
    }
}

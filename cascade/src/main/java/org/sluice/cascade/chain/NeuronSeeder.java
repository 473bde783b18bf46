package org.sluice.cascade.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.sluice.cascade.filter.Neuron;
import org.sluice.cascade.filter.Window;
import org.sluice.core.Seeds;
import org.sluice.core.data.Indices;

/**
 * Proposes a network's next neuron from a random half of the features. It starts as a stump or as a rule that fits what
 * the network gets wrong, and sees the next best features at weight 0 for Boostron to bring in. Not thread-safe.
 */
final class NeuronSeeder {
    private static final float STUMP_SLOPE = 16;
    private static final float STUMP_MARGIN = 0.06f;
    private static final int RULE_CONDITIONS = 2;
    private static final float RULE_WEIGHT = 2;

    /** A further condition must raise a rule's gain by this factor. */
    private static final double WORTHWHILE = 1.05;

    private final int width;
    private final int inputs;
    private final SplittableRandom random;
    private final RangeFinder finder = new RangeFinder();

    NeuronSeeder(int width, int inputs, SplittableRandom random) {
        this.width = width;
        this.inputs = Math.min(inputs, width);
        this.random = random;
    }

    /** A steep slope on the feature with the best threshold. */
    Neuron stump(HeavyRows rows) {
        int[] offered = offer();
        Range[] stumps = finder.find(rows, offered, false);
        int[] ranked = best(Arrays.stream(stumps).mapToDouble(Range::gain).toArray(), inputs);
        float[] weights = new float[inputs];
        weights[0] = STUMP_SLOPE;
        float threshold = Math.clamp(stumps[ranked[0]].threshold(), STUMP_MARGIN, 1 - STUMP_MARGIN);
        return new Neuron(features(offered, ranked), weights, -STUMP_SLOPE * threshold, 0);
    }

    /** Active where all of its ranges hold; each is the best among the rows inside those before it. */
    Neuron rule(HeavyRows all) {
        int[] offered = offer();
        double[] promise = new double[offered.length];
        List<Window> conditions = new ArrayList<>();
        HeavyRows rows = all;
        double gain = 0;
        while (conditions.size() < RULE_CONDITIONS) {
            Range[] ranges = finder.find(rows, offered, true);
            Range best = ranges[0];
            for (int k = 0; k < ranges.length; k++) {
                promise[k] += Math.max(0, ranges[k].gain() - gain);
                best = ranges[k].gain() > best.gain() ? ranges[k] : best;
            }
            if (!conditions.isEmpty() && best.gain() <= WORTHWHILE * gain) {
                break;
            }
            conditions.add(best.window());
            gain = best.gain();
            rows = rows.within(best);
        }
        int[] features = features(offered, best(promise, Math.max(1, inputs - RULE_CONDITIONS)));
        float[] weights = new float[features.length + conditions.size()];
        Arrays.fill(weights, features.length, weights.length, RULE_WEIGHT);
        return new Neuron(
                features, conditions.toArray(Window[]::new), weights, -RULE_WEIGHT * (conditions.size() - 0.5f), 0);
    }

    private int[] offer() {
        return Seeds.sample(Indices.range(0, width), Math.max(inputs, (width + 1) / 2), random);
    }

    /** The positions of the {@code count} highest scores, best first. It uses the scores up. */
    private static int[] best(double[] scores, int count) {
        int[] ranked = new int[count];
        for (int rank = 0; rank < count; rank++) {
            for (int k = 1; k < scores.length; k++) {
                ranked[rank] = scores[k] > scores[ranked[rank]] ? k : ranked[rank];
            }
            scores[ranked[rank]] = -1;
        }
        return ranked;
    }

    private static int[] features(int[] offered, int[] positions) {
        return Arrays.stream(positions).map(k -> offered[k]).toArray();
    }
}

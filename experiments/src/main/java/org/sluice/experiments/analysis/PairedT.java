package org.sluice.experiments.analysis;

import java.util.Arrays;
import org.sluice.core.data.Indices;

/**
 * Student's t over scores that are paired by split or by case.
 *
 * @param scores {@code scores[model][pair]}; NaN where undefined
 * @param testPerTrain see {@link Interval#overRepeats}
 */
record PairedT(double[][] scores, double testPerTrain, String method) implements Estimates {
    @Override
    public Interval interval(int model) {
        return Interval.overRepeats(
                Arrays.stream(scores[model]).filter(Double::isFinite).toArray(), testPerTrain);
    }

    @Override
    public Difference difference(int first, int second) {
        int[] both = Indices.where(
                scores[first].length, pair -> Double.isFinite(scores[first][pair] - scores[second][pair]));
        return Difference.correctedT(
                Arrays.stream(both).mapToDouble(pair -> scores[first][pair]).toArray(),
                Arrays.stream(both).mapToDouble(pair -> scores[second][pair]).toArray(),
                testPerTrain);
    }
}

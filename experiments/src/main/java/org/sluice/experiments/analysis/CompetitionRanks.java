package org.sluice.experiments.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.ranking.NaNStrategy;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.apache.commons.math3.stat.ranking.TiesStrategy;
import org.sluice.core.metrics.Metric;

/** Standard competition ranks (1, 2, 2, 4). A ranking of NaNs says that its scores rank nothing. */
public final class CompetitionRanks {
    /** Scores that differ only by the order of their sums are ties. */
    private static final double PRECISION = 1e12;

    private CompetitionRanks() {}

    public static double[] by(Metric metric, double[] scores) {
        double[] means = scores.clone();
        if (Arrays.stream(means).anyMatch(Double::isFinite)) {
            // A model without probabilities lacks some scores, and comes last in them.
            Arrays.setAll(
                    means, model -> Double.isNaN(means[model]) ? (metric.higherIsBetter() ? -2 : 2) : means[model]);
        }
        return metric.higherIsBetter() ? CompetitionRanks.highestFirst(means) : CompetitionRanks.lowestFirst(means);
    }

    /** Scores that are undefined, or all zero, rank nothing. */
    public static double[] highestFirst(double[] scores) {
        return lowestFirst(Arrays.stream(scores).map(score -> -score).toArray());
    }

    public static double[] lowestFirst(double[] scores) {
        return Arrays.stream(scores).anyMatch(Double::isNaN)
                        || Arrays.stream(scores).allMatch(score -> score == 0)
                ? Arrays.stream(scores).map(score -> Double.NaN).toArray()
                : new NaturalRanking(NaNStrategy.FAILED, TiesStrategy.MINIMUM)
                        .rank(Arrays.stream(scores)
                                .map(score -> (double) Math.round(score * PRECISION))
                                .toArray());
    }

    /** Each model's mean rank, over the rankings that rank anything. */
    public static double[] mean(List<double[]> rankings) {
        return IntStream.range(0, rankings.getFirst().length)
                .mapToDouble(model -> rankings.stream()
                        .mapToDouble(ranks -> ranks[model])
                        .filter(rank -> !Double.isNaN(rank))
                        .average()
                        .orElse(Double.NaN))
                .toArray();
    }
}

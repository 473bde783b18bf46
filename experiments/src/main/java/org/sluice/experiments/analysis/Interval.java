package org.sluice.experiments.analysis;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.interval.ConfidenceInterval;
import org.apache.commons.math3.stat.interval.IntervalUtils;

/** An estimate and its 95% interval, whose ends are NaN where there is none. */
public record Interval(double mean, double low, double high) {
    static final double LEVEL = 0.95;

    /**
     * Student's interval, with the variance corrected as by Nadeau and Bengio (2003).
     *
     * @param testPerTrain test rows for each training row where repeats are splits of the same rows, else 0
     */
    static Interval overRepeats(double[] values, double testPerTrain) {
        double mean = StatUtils.mean(values);
        double half = values.length < 2
                ? Double.NaN
                : student(values).inverseCumulativeProbability((1 + LEVEL) / 2) * standardError(values, testPerTrain);
        return new Interval(mean, mean - half, mean + half);
    }

    /** Wilson's interval for a share of {@code rows} rows. */
    static Interval ofShare(double share, int rows) {
        ConfidenceInterval wilson = IntervalUtils.getWilsonScoreInterval(rows, (int) Math.round(share * rows), LEVEL);
        return new Interval(share, wilson.getLowerBound(), wilson.getUpperBound()).withinUnit();
    }

    Interval withinUnit() {
        return new Interval(mean, Math.max(0, low), Math.min(1, high));
    }

    static double standardError(double[] values, double testPerTrain) {
        return Math.sqrt(StatUtils.variance(values) * (1.0 / values.length + testPerTrain));
    }

    static TDistribution student(double[] values) {
        return new TDistribution(values.length - 1);
    }
}

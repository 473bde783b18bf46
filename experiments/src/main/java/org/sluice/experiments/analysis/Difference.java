package org.sluice.experiments.analysis;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;
import org.sluice.core.data.Indices;

/** How far one model's score lies above another's, and the two-sided p-value of there being no difference. */
public record Difference(Interval size, double p) {
    /** Nadeau and Bengio's corrected resampled t-test, on scores that are paired by split. */
    static Difference correctedT(double[] first, double[] second, double testPerTrain) {
        double[] differences = new double[first.length];
        Arrays.setAll(differences, i -> first[i] - second[i]);
        double mean = StatUtils.mean(differences);
        double t = Math.abs(mean) / Interval.standardError(differences, testPerTrain);
        double p = Double.isNaN(t)
                ? 1
                : Double.isInfinite(t) ? 0 : 2 * Interval.student(differences).cumulativeProbability(-t);
        return new Difference(Interval.overRepeats(differences, testPerTrain), p);
    }

    /** The p-values after Holm's correction for making all these tests. */
    static double[] holm(double[] p) {
        double[] adjusted = new double[p.length];
        double highest = 0;
        int left = p.length;
        for (int test : Indices.sortedBy(p.length, i -> p[i])) {
            highest = Math.max(highest, Math.min(1, left-- * p[test]));
            adjusted[test] = highest;
        }
        return adjusted;
    }
}

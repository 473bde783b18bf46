package org.sluice.core.detect;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.Probabilities;

/**
 * Turns probabilities into a class: the most probable, after multiplying the benign class's probability by a factor.
 *
 * @param benignFactor above 1 it trades missed attacks for fewer false alarms
 */
public record DecisionRule(double benignFactor) {
    public static final DecisionRule MOST_PROBABLE = new DecisionRule(1);

    /** Keeps odds finite for models that give probabilities of exactly 0. */
    private static final double FLOOR = 1e-30;

    public DecisionRule {
        if (!(benignFactor > 0)) {
            throw new IllegalArgumentException("The benign factor must be positive");
        }
    }

    /**
     * The smallest factor, 1 or more, that flags at most {@code rate} of some benign validation flows.
     *
     * @param odds each row's {@link #attackOdds}
     * @param copies the number of flows behind each row
     */
    static DecisionRule limitingFalseAlarms(double[] odds, int[] copies, double rate) {
        int[] flagged =
                IntStream.range(0, odds.length).filter(row -> odds[row] > 0).toArray();
        double allowed = rate * Arrays.stream(copies).asLongStream().sum();
        for (int i : Indices.sortedBy(flagged.length, k -> -odds[flagged[k]])) {
            allowed -= copies[flagged[i]];
            if (allowed < 0) {
                return new DecisionRule(Math.nextUp(odds[flagged[i]]));
            }
        }
        return MOST_PROBABLE;
    }

    /** For each row, how many times more probable than benign its most probable class is; 0 if that is benign. */
    static double[] attackOdds(Probabilities probabilities, int benign) {
        int[] top = probabilities.mostProbable();
        double[] odds = new double[top.length];
        Arrays.setAll(
                odds,
                row -> top[row] == benign
                        ? 0
                        : probabilities.get(row, top[row]) / Math.max(FLOOR, probabilities.get(row, benign)));
        return odds;
    }

    /** Each row's class; {@code benign} is -1 where there is no such class. */
    public int[] decide(Probabilities probabilities, int benign) {
        int[] labels = probabilities.mostProbable();
        if (benign >= 0 && benignFactor > 1) {
            double[] odds = attackOdds(probabilities, benign);
            Arrays.setAll(labels, row -> odds[row] < benignFactor ? benign : labels[row]);
        }
        return labels;
    }
}

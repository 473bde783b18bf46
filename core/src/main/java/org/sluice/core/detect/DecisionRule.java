package org.sluice.core.detect;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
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
     * The smallest factor, 1 or more, that flags at most {@code rate} of these benign validation flows.
     *
     * @param copies the number of flows behind each row
     */
    public static DecisionRule limitingFalseAlarms(Probabilities benignRows, int[] copies, int benign, double rate) {
        int[] top = benignRows.mostProbable();
        int[] flagged =
                IntStream.range(0, top.length).filter(row -> top[row] != benign).toArray();
        IntToDoubleFunction odds = i -> oddsAgainst(benignRows, flagged[i], top[flagged[i]], benign);
        double allowed = rate * Arrays.stream(copies).asLongStream().sum();
        for (int i : Indices.sortedBy(flagged.length, i -> -odds.applyAsDouble(i))) {
            allowed -= copies[flagged[i]];
            if (allowed < 0) {
                return new DecisionRule(Math.nextUp(odds.applyAsDouble(i)));
            }
        }
        return MOST_PROBABLE;
    }

    /** Each row's class; {@code benign} is -1 where there is no such class. */
    public int[] decide(Probabilities probabilities, int benign) {
        int[] labels = probabilities.mostProbable();
        if (benign >= 0 && benignFactor > 1) {
            Arrays.setAll(
                    labels,
                    row -> oddsAgainst(probabilities, row, labels[row], benign) < benignFactor ? benign : labels[row]);
        }
        return labels;
    }

    private static double oddsAgainst(Probabilities probabilities, int row, int label, int benign) {
        return probabilities.get(row, label) / Math.max(FLOOR, probabilities.get(row, benign));
    }
}

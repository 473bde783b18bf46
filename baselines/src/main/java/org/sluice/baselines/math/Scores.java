package org.sluice.baselines.math;

import java.util.Arrays;

/** Turns the class scores of one row, which start at {@code at}, into probabilities in place. */
public final class Scores {
    /** Further below the best score, a probability is 0: cheaper, and it keeps subnormal numbers out of gradients. */
    private static final float LOWEST_EXPONENT = -40;

    private Scores() {}

    public static void softmax(float[] scores, int at, int classes) {
        float highest = scores[at + best(scores, at, classes)];
        for (int i = at; i < at + classes; i++) {
            float exponent = scores[i] - highest;
            scores[i] = exponent > LOWEST_EXPONENT ? (float) Math.exp(exponent) : 0;
        }
        normalise(scores, at, classes);
    }

    /** Scales votes to a sum of 1. Votes that overflowed or are all 0 say nothing, and give equal shares. */
    public static void normalise(float[] votes, int at, int classes) {
        float sum = 0;
        for (int i = at; i < at + classes; i++) {
            sum += votes[i];
        }
        if (sum == 1) {
            return;
        }
        if (sum > 0 && sum < Float.POSITIVE_INFINITY) {
            for (int i = at; i < at + classes; i++) {
                votes[i] /= sum;
            }
        } else {
            Arrays.fill(votes, at, at + classes, 1f / classes);
        }
    }

    /** The {@link #best} class after {@link #normalise}, whose rounding can tie it with an earlier one. Changes nothing. */
    public static int bestOnceNormalised(float[] votes, int at, int classes) {
        int best = best(votes, at, classes);
        float close = votes[at + best] * 0.999f;
        for (int label = 0; label < best; label++) {
            if (votes[at + label] >= close) {
                float[] copy = Arrays.copyOfRange(votes, at, at + classes);
                normalise(copy, 0, classes);
                return best(copy, 0, classes);
            }
        }
        return best;
    }

    /** The first class of highest score. */
    public static int best(float[] scores, int at, int classes) {
        int best = 0;
        float highest = scores[at];
        for (int label = 1; label < classes; label++) {
            if (scores[at + label] > highest) {
                highest = scores[at + label];
                best = label;
            }
        }
        return best;
    }
}

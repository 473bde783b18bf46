package org.sluice.search;

import java.util.Arrays;
import java.util.List;

/**
 * How one candidate did.
 *
 * @param values in the order of {@link SearchResult#parameters()}
 * @param rowShare the share of the training rows that it was last tried on; below 1 if halving dropped it
 * @param failure why it has no score; empty if it has one
 */
public record TrialScore(List<String> values, double[] foldScores, double rowShare, String failure) {
    /** The mean over the folds; NaN if it failed. */
    public double score() {
        return Arrays.stream(foldScores).average().orElse(Double.NaN);
    }
}

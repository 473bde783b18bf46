package org.sluice.search;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.metrics.Metric;

/**
 * How to search.
 *
 * @param trials the most candidates to try; 0 sets no limit on a grid or under a budget, and otherwise means {@value
 *     #DEFAULT_TRIALS}
 * @param budget no fit starts after this time
 * @param halving first tries the candidates on fewer rows, for learners that share no fits
 */
public record SearchOptions(
        Strategy strategy,
        Metric objective,
        int trials,
        @Nullable Duration budget,
        boolean halving) {
    private static final int DEFAULT_TRIALS = 60;
    static final int MOST_TRIALS = 1_000_000;
    private static final int MOST_DRAWS_UNDER_BUDGET = 20_000;

    public SearchOptions {
        if (trials < 0 || trials > MOST_TRIALS) {
            throw new InputException("--trials must be from 1 to " + MOST_TRIALS + ", not " + trials + ".");
        }
        if (halving && strategy == Strategy.GENETIC) {
            throw new InputException("--halving works with --search grid or random, not genetic.");
        }
    }

    /** Balanced accuracy, and no limits but the strategy's own. */
    public static SearchOptions of(Strategy strategy) {
        return new SearchOptions(strategy, Metric.BALANCED_ACCURACY, 0, null, false);
    }

    int limit(TrialSpace space) {
        int unstated =
                strategy == Strategy.GRID ? MOST_TRIALS : budget == null ? DEFAULT_TRIALS : MOST_DRAWS_UNDER_BUDGET;
        return (int) Math.min(space.size(), trials > 0 ? trials : unstated);
    }
}

package org.sluice.search;

import java.util.List;
import java.util.Map;

/**
 * Every candidate that was scored on all folds, in the order proposed.
 *
 * @param best the index of the first candidate with the best score, or -1 if the budget ended before any was scored
 */
public record SearchResult(List<String> parameters, List<TrialScore> trials, int best, List<String> notes) {
    /** The values to refit with; none if nothing was scored. */
    public Trial winner() {
        return best < 0
                ? new Trial(Map.of())
                : Trial.of(parameters, trials.get(best).values());
    }
}

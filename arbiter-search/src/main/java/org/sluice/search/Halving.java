package org.sluice.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Successive halving, by thirds: each rung gives the best third of the candidates three times the rows. */
final class Halving {
    private static final int FACTOR = 3;
    private static final int MOST_RUNGS = 3;

    private Halving() {}

    /** How many candidates each rung scores. */
    static List<Integer> rungSizes(int candidates) {
        List<Integer> sizes = new ArrayList<>(List.of(candidates));
        for (int size = candidates; size > FACTOR && sizes.size() < MOST_RUNGS; ) {
            size = (size + FACTOR - 1) / FACTOR;
            sizes.add(size);
        }
        return sizes;
    }

    /** Each candidate's score on the last rung that it reached. */
    static Map<Trial, TrialScore> score(List<Trial> trials, Scoring scoring, Objective objective) {
        List<Integer> sizes = rungSizes(trials.size());
        Map<Trial, TrialScore> latest = new HashMap<>();
        List<Trial> ranked = trials;
        for (int rung = 0; rung < sizes.size(); rung++) {
            List<Trial> entrants = ranked.stream().limit(sizes.get(rung)).toList();
            Map<Trial, TrialScore> scores =
                    scoring.score(entrants, StrictMath.pow(FACTOR, rung + 1.0 - sizes.size()), unit -> true);
            latest.putAll(scores);
            ranked = entrants.stream()
                    .filter(scores::containsKey)
                    .sorted(Comparator.comparing(scores::get, objective.bestFirst()))
                    .toList();
        }
        return latest;
    }
}

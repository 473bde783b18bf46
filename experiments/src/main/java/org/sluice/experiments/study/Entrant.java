package org.sluice.experiments.study;

import java.util.Optional;
import org.sluice.core.learn.Learner;
import org.sluice.search.Search;

/**
 * One line of the leaderboard: a learner under the name that the study gives it.
 *
 * @param search how it is tuned before its final fit, if at all
 */
public record Entrant(String name, Learner learner, Optional<Search> search) {}

package org.sluice.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.Well19937c;
import org.deeplearning4j.arbiter.optimize.api.Candidate;
import org.deeplearning4j.arbiter.optimize.api.CandidateGenerator;
import org.deeplearning4j.arbiter.optimize.api.OptimizationResult;
import org.deeplearning4j.arbiter.optimize.generator.GeneticSearchCandidateGenerator;
import org.deeplearning4j.arbiter.optimize.generator.GridSearchCandidateGenerator;
import org.deeplearning4j.arbiter.optimize.generator.RandomSearchGenerator;
import org.deeplearning4j.arbiter.optimize.generator.genetic.crossover.UniformCrossover;
import org.deeplearning4j.arbiter.optimize.generator.genetic.crossover.parentselection.RandomTwoParentSelection;
import org.deeplearning4j.arbiter.optimize.generator.genetic.mutation.RandomMutationOperator;
import org.deeplearning4j.arbiter.optimize.generator.genetic.population.PopulationModel;
import org.deeplearning4j.arbiter.optimize.generator.genetic.selection.GeneticSelectionOperator;
import org.sluice.core.metrics.Metric;

/**
 * Draws distinct candidates from an Arbiter generator, a batch at a time. The bound is here because Arbiter's own
 * candidate limit overshoots with several workers, and scores go back a batch at a time and in order, so that breeding
 * does not depend on which fit finished first.
 */
final class Proposals {
    private static final int POPULATION = 18;
    private static final int GENERATION = 12;
    private static final double MUTATION_RATE = 0.25;
    private static final int DRAWS_PER_NEW_TRIAL = 200;

    private final TrialSpace space;
    private final CandidateGenerator generator;
    private final int limit;
    private final int batch;
    private final Map<Trial, Candidate<?>> proposed = new HashMap<>();

    Proposals(TrialSpace space, SearchOptions options, long seed) {
        this.space = space;
        limit = options.limit(space);
        batch = options.strategy() == Strategy.GENETIC ? GENERATION : limit;
        // Arbiter shuffles a grid before it can be seeded, so a grid that may be cut short is drawn at random.
        boolean wholeGrid = options.strategy() == Strategy.GRID && limit >= space.size() && options.budget() == null;
        if (wholeGrid || space.numParameters() == 0) {
            generator =
                    new GridSearchCandidateGenerator(space, 1, GridSearchCandidateGenerator.Mode.Sequential, Map.of());
        } else {
            generator = options.strategy() == Strategy.GENETIC
                    ? genetic(space, options.objective(), new Well19937c(seed))
                    : new RandomSearchGenerator(space);
        }
        generator.setRngSeed(seed);
    }

    /** The most candidates that will be proposed. */
    int limit() {
        return limit;
    }

    /** Empty when the search is over. */
    List<Trial> nextBatch() {
        List<Trial> trials = new ArrayList<>();
        int wanted = Math.min(batch, limit - proposed.size());
        for (long draws = (long) wanted * DRAWS_PER_NEW_TRIAL;
                draws > 0 && trials.size() < wanted && generator.hasMoreCandidates();
                draws--) {
            Candidate<?> candidate = generator.getCandidate();
            if (candidate.getException() == null) {
                Trial trial = space.trial(candidate.getFlatParameters());
                if (proposed.putIfAbsent(trial, candidate) == null) {
                    trials.add(trial);
                }
            }
        }
        return trials;
    }

    void report(Trial trial, double score) {
        Candidate<?> candidate = Objects.requireNonNull(proposed.get(trial));
        generator.reportResults(new OptimizationResult(candidate, score, candidate.getIndex(), null, null, null));
    }

    private static CandidateGenerator genetic(TrialSpace space, Metric objective, RandomGenerator random) {
        GeneticSelectionOperator selection = new GeneticSelectionOperator.Builder()
                .crossoverOperator(new UniformCrossover.Builder()
                        .randomGenerator(random)
                        .parentSelection(new RandomTwoParentSelection(random))
                        .build())
                .mutationOperator(new RandomMutationOperator.Builder()
                        .mutationRate(MUTATION_RATE)
                        .randomGenerator(random)
                        .build())
                .randomGenerator(random)
                .build();
        return new GeneticSearchCandidateGenerator.Builder(space, new Objective(objective))
                .populationModel(
                        new PopulationModel.Builder().populationSize(POPULATION).build())
                .selectionOperator(selection)
                .build();
    }
}

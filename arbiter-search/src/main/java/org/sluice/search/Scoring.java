package org.sluice.search;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;

/** Scores batches of candidates on all folds within one search's budget, from the journal where it can. */
final class Scoring {
    private static final Duration UNLIMITED = Duration.ofDays(36_500);

    private final Learner learner;
    private final Folds folds;
    private final Objective objective;
    private final SearchContext context;
    private final Monitor.Task progress;
    private Duration timeLeft;
    private boolean leftSomeUnscored;
    private @Nullable String passingFailure;
    private @Nullable TrialScore best;

    Scoring(Learner learner, Folds folds, SearchOptions options, SearchContext context, Monitor.Task progress) {
        this.learner = learner;
        this.folds = folds;
        this.objective = new Objective(options.objective());
        this.context = context;
        this.progress = progress;
        timeLeft = Objects.requireNonNullElse(options.budget(), UNLIMITED);
    }

    /** Whether a candidate that was asked for went without a score, as happens when the budget ends. */
    boolean leftSomeUnscored() {
        return leftSomeUnscored;
    }

    /** A failure that a later run will try again, with its stack trace if it has one. */
    @Nullable
    String passingFailure() {
        return passingFailure;
    }

    /** The scores of the candidates whose folds are all done, after running the missing units that {@code mine} picks. */
    Map<Trial, TrialScore> score(List<Trial> trials, double rowShare, IntPredicate mine) {
        List<SharedFit> units =
                SharedFit.plan(trials, SharedFit.parameters(learner, objective.metric()), folds.count(), rowShare);
        Batch batch = new Batch(units);
        List<Integer> missing = new ArrayList<>();
        for (int i = 0; i < units.size(); i++) {
            Optional<SharedFit.Outcome> recorded =
                    context.journal().find(units.get(i).name(), SharedFit.Outcome.class);
            if (recorded.isPresent() && !recorded.get().mayPass()) {
                batch.finish(i, recorded.get());
                // A resumed search has already spent part of its budget.
                timeLeft = timeLeft.minusMillis((long) (1000 * recorded.get().seconds() / Parallel.threads()));
            } else if (mine.test(i)) {
                missing.add(i);
            }
        }
        if (!missing.isEmpty() && timeLeft.toMillis() > 0) {
            long start = System.nanoTime();
            UnitRunner.run(
                    missing.size(),
                    workers(),
                    i -> batch.finish(missing.get(i), run(units.get(missing.get(i)))),
                    objective,
                    timeLeft);
            timeLeft = timeLeft.minusNanos(System.nanoTime() - start);
        }
        leftSomeUnscored |= batch.scores.size() < trials.size();
        return batch.scores;
    }

    /** A unit that waited for a card could start after the budget's end, so no more start than the cards hold. */
    private int workers() {
        int slots = context.placement().gpuSlots(learner.engine(), folds.cells());
        return slots == 0 ? Parallel.threads() : Math.min(slots, Parallel.threads());
    }

    private SharedFit.Outcome run(SharedFit unit) {
        // All candidates get the fold's seed, so that luck does not separate them.
        long seed = Seeds.derive(context.seed(), unit.fold());
        Learner candidate = learner.with(unit.trials().getFirst().ofLearner());
        SharedFit.Outcome outcome = context.placement().share(candidate.engine(), folds.cells(), device -> {
            // A library that cannot start is no candidate's failure: it ends the run, and the journal keeps nothing.
            candidate.start(device);
            return run(unit, new FitContext(seed, device, Monitor.SILENT));
        });
        context.journal().record(unit.name(), outcome);
        return outcome;
    }

    /** Native libraries report a full card as an exception, which the unit records, or as this error. */
    private SharedFit.Outcome run(SharedFit unit, FitContext fit) {
        try {
            return unit.run(learner, folds, objective.metric(), fit);
        } catch (OutOfMemoryError e) {
            if (!fit.device().isGpu() || String.valueOf(e.getMessage()).matches("(Java heap|GC overhead).*")) {
                throw e;
            }
            double[] scores = new double[unit.trials().size()];
            Arrays.fill(scores, Double.NaN);
            return new SharedFit.Outcome(
                    scores,
                    fit.device() + " ran out of memory: " + e.getMessage(),
                    null,
                    0,
                    fit.device().toString());
        }
    }

    /** Joins units' outcomes into candidates' scores as they arrive. */
    private final class Batch {
        private final List<SharedFit> units;
        private final SharedFit.Outcome[] outcomes;
        private final Map<Trial, TrialScore> scores = new HashMap<>();

        Batch(List<SharedFit> units) {
            this.units = units;
            outcomes = new SharedFit.Outcome[units.size()];
        }

        synchronized void finish(int index, SharedFit.Outcome outcome) {
            outcomes[index] = outcome;
            if (passingFailure == null && outcome.mayPass()) {
                passingFailure = Objects.requireNonNullElse(outcome.trace(), outcome.failure());
            }
            SharedFit unit = units.get(index);
            List<SharedFit.Outcome> group =
                    Arrays.asList(outcomes).subList(index - unit.fold(), index - unit.fold() + folds.count());
            if (group.stream().allMatch(Objects::nonNull)) {
                for (int i = 0; i < unit.trials().size(); i++) {
                    TrialScore score = join(unit, i, group);
                    scores.put(unit.trials().get(i), score);
                    if (best == null || objective.bestFirst().compare(score, best) < 0) {
                        best = score;
                        progress.status(String.format(Locale.ROOT, "best %.4f", score.score()));
                    }
                }
                progress.advance(unit.trials().size());
            }
        }

        private TrialScore join(SharedFit unit, int trial, List<SharedFit.Outcome> group) {
            double[] foldScores = group.stream()
                    .mapToDouble(outcome -> outcome.scores()[trial])
                    .toArray();
            String failure = group.stream()
                    .filter(outcome -> Double.isNaN(outcome.scores()[trial]))
                    .findFirst()
                    .map(outcome -> outcome.failure().isEmpty()
                            ? objective.metric() + " is undefined on a fold"
                            : outcome.failure())
                    .orElse("");
            return new TrialScore(
                    List.copyOf(unit.trials().get(trial).values().values()), foldScores, unit.rowShare(), failure);
        }
    }
}

package org.sluice.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;

/** The search of one learner's parameters. With a trial limit and no budget, its result depends on the seed alone. */
public record Search(Learner learner, List<Axis> axes, SearchOptions options) {
    private static final String RESULT = "result";

    public Search {
        double size = new TrialSpace(axes, options.strategy()).size();
        if (options.strategy() == Strategy.GRID && options.trials() == 0 && size > SearchOptions.MOST_TRIALS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "The grid of %s has %,.0f candidates; the limit is %,d. Use larger steps, or --trials.",
                    learner.name(),
                    size,
                    SearchOptions.MOST_TRIALS));
        }
    }

    /** The result that a journal holds, if its search has finished. */
    public static Optional<SearchResult> finished(Journal journal) {
        return journal.find(RESULT, SearchResult.class);
    }

    /** Whether several processes can share the work: no candidate depends on another's score or on the clock. */
    public boolean isDivisible() {
        return options.strategy() != Strategy.GENETIC && !halves() && options.budget() == null;
    }

    /** How many fits a divisible search has on this many folds, at most. A path counts as one value. */
    public long mostFits(int folds) {
        Set<String> shared = SharedFit.parameters(learner, options.objective());
        double groups = new TrialSpace(
                        axes.stream()
                                .filter(axis -> !shared.contains(axis.name()))
                                .toList(),
                        options.strategy())
                .size();
        return folds * (long) Math.min(groups, options.limit(new TrialSpace(axes, options.strategy())));
    }

    /** Whether a journal holds a result, which is cheaper than reading it. */
    public static boolean hasResult(Journal journal) {
        return journal.has(RESULT);
    }

    /** Runs or resumes the search. */
    public SearchResult run(Folds folds, SearchContext context) {
        return run(() -> folds, context);
    }

    /** The same, without making the folds if nothing is left to do. */
    public SearchResult run(Supplier<Folds> folds, SearchContext context) {
        return finished(context.journal())
                .filter(result -> result.passingFailure() == null)
                .orElseGet(() -> {
                    SearchResult result = explore(folds.get(), context);
                    context.journal().record(RESULT, result);
                    return result;
                });
    }

    /** Does the fits whose position {@code mine} picks. A later {@link #run} finds them in the journal. */
    public void runPart(Folds folds, SearchContext context, IntPredicate mine) {
        if (!isDivisible()) {
            throw new IllegalStateException("This search runs in one piece");
        }
        if (!context.journal().has(RESULT)) {
            Proposals proposals = new Proposals(space(folds, context), options, context.seed());
            new Scoring(learner, folds, options, context, steps -> {}).score(proposals.nextBatch(), 1, mine);
        }
    }

    private SearchResult explore(Folds folds, SearchContext context) {
        TrialSpace space = space(folds, context);
        Proposals proposals = new Proposals(space, options, context.seed());
        Objective objective = new Objective(options.objective());
        int steps = halves()
                ? Halving.rungSizes(proposals.limit()).stream()
                        .mapToInt(size -> size)
                        .sum()
                : proposals.limit();
        List<TrialScore> scored = new ArrayList<>();
        boolean outOfTime = false;
        String passingFailure = null;
        try (Monitor.Task progress = context.monitor().task("Searching " + learner.name(), steps)) {
            Scoring scoring = new Scoring(learner, folds, options, context, progress);
            for (List<Trial> batch = proposals.nextBatch();
                    !batch.isEmpty() && !outOfTime;
                    batch = proposals.nextBatch()) {
                Map<Trial, TrialScore> scores =
                        halves() ? Halving.score(batch, scoring, objective) : scoring.score(batch, 1, unit -> true);
                outOfTime = scoring.leftSomeUnscored();
                passingFailure = scoring.passingFailure();
                for (Trial trial : batch) {
                    TrialScore score = scores.get(trial);
                    if (score != null) {
                        scored.add(score);
                        if (score.failure().isEmpty()) {
                            proposals.report(trial, score.score());
                        }
                    }
                }
            }
        }
        List<String> notes = new ArrayList<>(folds.smallClassNote().stream().toList());
        if (outOfTime) {
            notes.add("The budget ended the search of " + learner.name() + " after " + scored.size() + " candidates"
                    + (scored.isEmpty() ? ", so it keeps its settings." : "."));
        }
        return conclude(space.names(), scored, objective, notes, passingFailure);
    }

    private SearchResult conclude(
            List<String> names,
            List<TrialScore> scored,
            Objective objective,
            List<String> notes,
            @Nullable String passingFailure) {
        List<TrialScore> failed =
                scored.stream().filter(score -> !score.failure().isEmpty()).toList();
        if (!failed.isEmpty()) {
            String failures = failed.size() + " of " + scored.size() + " candidates of " + learner.name()
                    + " failed. The first: " + failed.getFirst().failure();
            if (failed.size() == scored.size()) {
                throw passingFailure == null
                        ? new InputException(failures)
                        : new IllegalStateException(failures + "\n" + passingFailure);
            }
            notes.add(failures);
        }
        Comparator<TrialScore> order = Comparator.<TrialScore>comparingDouble(score -> -score.rowShare())
                .thenComparing(objective.bestFirst());
        int best = scored.stream()
                .filter(score -> score.failure().isEmpty())
                .min(order)
                .map(scored::indexOf)
                .orElse(-1);
        return new SearchResult(names, scored, best, notes, passingFailure);
    }

    private boolean halves() {
        return options.halving()
                && SharedFit.parameters(learner, options.objective()).isEmpty();
    }

    /** A path is taken from the first fold's training rows. */
    private TrialSpace space(Folds folds, SearchContext context) {
        return new TrialSpace(
                axes.stream()
                        .map(axis -> {
                            if (!axis.isPath()) {
                                return axis;
                            }
                            Dataset train = folds.prepared(0, Map.of(), learner).train();
                            return Axis.of(
                                    learner.settings(),
                                    axis.name(),
                                    String.join(",", learner.path(axis.name(), train, FitContext.of(context.seed()))));
                        })
                        .toList(),
                options.strategy());
    }
}

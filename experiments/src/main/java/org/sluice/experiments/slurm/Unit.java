package org.sluice.experiments.slurm;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.experiments.results.ResultsFolder;
import org.sluice.experiments.study.DataOptions;
import org.sluice.experiments.study.Entrant;
import org.sluice.experiments.study.Plan;
import org.sluice.search.Shard;

/**
 * A piece of work that is recorded as a whole. Fields that its phase has no use for are empty or 0.
 *
 * @param part for a search, which of its parts this is; for a fit, the last part of its search
 */
record Unit(Phase phase, String dataset, int repeat, String model, Shard part) {
    static final Unit REPORT = new Unit(Phase.REPORT, "", 0, "", Shard.ALL);

    static Unit preparing(String dataset) {
        return new Unit(Phase.PREPARE, dataset, 0, "", Shard.ALL);
    }

    /** The parts of the search that this unit belongs to or follows. */
    Stream<Unit> searchParts() {
        return IntStream.rangeClosed(1, part.count())
                .mapToObj(i -> new Unit(Phase.SEARCH, dataset, repeat, model, new Shard(i, part.count())));
    }

    boolean isDone(ResultsFolder folder, Plan plan) {
        return switch (phase) {
            case PREPARE -> new StagedData(folder, options(plan)).isCurrent();
            case SEARCH ->
                isFitted(folder) || folder.search(dataset, repeat, model).has(marker());
            case FIT -> isFitted(folder);
            case REPORT -> Submission.journal(folder).has(marker());
        };
    }

    /** The other phases' results are their own record. */
    void markDone(ResultsFolder folder) {
        (phase == Phase.SEARCH ? folder.search(dataset, repeat, model) : Submission.journal(folder))
                .record(marker(), true);
    }

    DataOptions options(Plan plan) {
        return plan.datasets().stream()
                .filter(options -> dataset.equals(options.name))
                .findFirst()
                .orElseThrow();
    }

    Entrant entrant(Plan plan) {
        return plan.entrants().stream()
                .filter(entrant -> entrant.name().equals(model))
                .findFirst()
                .orElseThrow();
    }

    private boolean isFitted(ResultsFolder folder) {
        return folder.fits(dataset, repeat).has(model);
    }

    private String marker() {
        return phase == Phase.SEARCH ? "part-" + part.index() + "-of-" + part.count() : "reported";
    }

    @Override
    public String toString() {
        String fit = model + " on repeat " + repeat + " of " + dataset;
        return switch (phase) {
            case PREPARE -> "reading " + dataset;
            case SEARCH -> "search of " + fit + (part.count() > 1 ? ", part " + part : "");
            case FIT -> "fit of " + fit;
            case REPORT -> "report";
        };
    }
}

package org.sluice.experiments.study;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.experiments.results.Outputs;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.results.ResultsFolder;
import org.sluice.search.Search;
import org.sluice.search.SearchContext;
import org.sluice.search.SearchResult;
import org.sluice.search.Shard;
import org.sluice.search.Trial;

/** Runs a study's units in order, skipping those that its folder already holds. */
public final class StudyRunner {
    private final Plan plan;
    private final ResultsFolder folder;
    private final Execution execution;

    /** For doing single units, in a folder that is already claimed. */
    public StudyRunner(Plan plan, ResultsFolder folder, Execution execution) {
        this.plan = plan;
        this.folder = folder;
        this.execution = execution;
    }

    /** Runs or resumes the whole study, and writes its outputs into {@code out}. */
    public static Results run(Study study, Path out) {
        return run(study, Execution.into(out)).orElseThrow();
    }

    /** Runs or resumes the execution's shard. If that is the whole study, writes the outputs and returns the results. */
    public static Optional<Results> run(Study study, Execution execution) {
        return run(study, execution, Workload::read);
    }

    /** The same, on rows that do not come straight from the study's files. */
    public static Optional<Results> run(Study study, Execution execution, Workload.Source source) {
        Plan plan = Plan.of(study);
        plan.entrants()
                .forEach(entrant -> execution
                        .placement()
                        .check(entrant.name(), entrant.learner().engine()));
        plan.entrants().stream()
                .filter(entrant -> study.search != null && entrant.search().isEmpty())
                .forEach(entrant -> execution
                        .monitor()
                        .note(entrant.name()
                                + " has nothing to search: its default space is pinned or empty. Give --space."));
        ResultsFolder folder =
                execution.out().map(ResultsFolder::new).orElseGet(() -> ResultsFolder.namedAfter(plan.study()));
        try (FolderClaim claim = new FolderClaim(folder, plan.study(), execution.shard(), execution.overwrite())) {
            StudyRunner runner = new StudyRunner(plan, folder, execution);
            long position = 0;
            for (DataOptions dataset : plan.datasets()) {
                Workload workload = source.read(dataset, plan, execution.monitor());
                claim.bind(workload.record());
                runner.runDataset(workload, position);
                position += (long) plan.study().repeats * plan.entrants().size();
            }
            if (!execution.shard().equals(Shard.ALL)) {
                return Optional.empty();
            }
            Results results = Results.load(folder.path());
            Outputs.write(results);
            return Optional.of(results);
        }
    }

    /** Final fits run one at a time on all threads, so that their times compare. */
    private void runDataset(Workload workload, long firstPosition) {
        long position = firstPosition;
        int resumed = 0;
        try (Monitor.Task progress = execution
                .monitor()
                .task(
                        workload.record().name(),
                        (long) plan.study().repeats * plan.entrants().size())) {
            for (int number = 1; number <= plan.study().repeats; number++) {
                Repeat repeat = new Repeat(plan, workload, number, execution.monitor());
                if (execution.shard().equals(Shard.ALL)) {
                    searchBesideGpus(repeat);
                }
                for (Entrant entrant : plan.entrants()) {
                    progress.status(entrant.name() + ", repeat " + number);
                    boolean done = folder.fits(repeat.dataset(), number).has(entrant.name());
                    resumed += done ? 1 : 0;
                    if (execution.shard().owns(position++) && !done) {
                        fit(repeat, entrant);
                    }
                    progress.advance(1);
                }
            }
        }
        if (resumed > 0) {
            execution
                    .monitor()
                    .note(resumed + " finished fits of " + workload.record().name() + " were found in " + folder.path()
                            + " and kept.");
        }
    }

    /** Where some models search on GPUs, the others search on the CPU meanwhile. */
    private void searchBesideGpus(Repeat repeat) {
        Map<Boolean, List<Entrant>> byGpu = plan.entrants().stream()
                .filter(entrant -> entrant.search().isPresent()
                        && !folder.fits(repeat.dataset(), repeat.number()).has(entrant.name()))
                .collect(Collectors.groupingBy(entrant ->
                        execution.placement().gpuSlots(entrant.learner().engine(), 0) > 0));
        if (byGpu.size() == 2) {
            List<List<Entrant>> lanes = List.copyOf(byGpu.values());
            Parallel.forEach(2, lane -> lanes.get(lane).forEach(entrant -> search(repeat, entrant, Shard.ALL)));
        }
    }

    /** Does one part of a model's search. Only a divisible search has more than one. */
    public void search(Repeat repeat, Entrant entrant, Shard part) {
        if (part.equals(Shard.ALL)) {
            finishSearch(repeat, entrant);
        } else {
            entrant.search().orElseThrow().runPart(repeat.folds(), searchContext(repeat, entrant), part::owns);
        }
    }

    /** Finishes the model's search, if it has one, then fits, scores and records it. */
    public void fit(Repeat repeat, Entrant entrant) {
        Trial tuned = new Trial(Map.of());
        if (entrant.search().isPresent()) {
            SearchResult search = finishSearch(repeat, entrant);
            search.notes().forEach(execution.monitor()::note);
            tuned = search.winner();
        }
        FinalFit.Result result =
                new FinalFit(repeat, entrant, tuned, plan.study()).run(execution.placement(), execution.monitor());
        if (repeat.number() == 1) {
            result.detector().save(folder.modelFile(plan.study(), repeat.dataset(), entrant.name()));
        }
        folder.fits(repeat.dataset(), repeat.number()).record(entrant.name(), result.record());
    }

    /** A search that has finished needs no folds. */
    private SearchResult finishSearch(Repeat repeat, Entrant entrant) {
        SearchContext context = searchContext(repeat, entrant);
        return Search.finished(context.journal())
                .orElseGet(() -> entrant.search().orElseThrow().run(repeat.folds(), context));
    }

    private SearchContext searchContext(Repeat repeat, Entrant entrant) {
        return new SearchContext(
                folder.search(repeat.dataset(), repeat.number(), entrant.name()),
                repeat.seed("search " + entrant.learner().name()),
                execution.placement(),
                execution.monitor());
    }
}

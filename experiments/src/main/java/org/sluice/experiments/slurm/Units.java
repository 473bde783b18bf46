package org.sluice.experiments.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.sluice.experiments.results.ResultsFolder;
import org.sluice.experiments.study.DataOptions;
import org.sluice.experiments.study.Entrant;
import org.sluice.experiments.study.Plan;
import org.sluice.search.Search;
import org.sluice.search.Shard;

/** Cuts a study into units, and deals them out to tasks. */
final class Units {
    private Units() {}

    /** All of a study's units. Searches are cut into parts until there are about {@code tasks} of them. */
    static List<Unit> of(Plan plan, int tasks) {
        long searches = plan.entrants().stream()
                        .filter(entrant -> entrant.search().isPresent())
                        .count()
                * plan.study().repeats
                * plan.datasets().size();
        List<Unit> units = new ArrayList<>();
        for (DataOptions options : plan.datasets()) {
            String dataset = Objects.requireNonNull(options.name);
            units.add(Unit.preparing(dataset));
            for (int repeat = 1; repeat <= plan.study().repeats; repeat++) {
                for (Entrant entrant : plan.entrants()) {
                    int parts = entrant.search()
                            .filter(Search::isDivisible)
                            .map(search ->
                                    (int) Math.min(search.mostFits(plan.study().folds), Math.max(1, tasks / searches)))
                            .orElse(1);
                    Unit fit = new Unit(Phase.FIT, dataset, repeat, entrant.name(), new Shard(parts, parts));
                    if (entrant.search().isPresent()) {
                        fit.searchParts().forEach(units::add);
                    }
                    units.add(fit);
                }
            }
        }
        units.add(Unit.REPORT);
        return units;
    }

    /** Those not yet done. Any new work makes the report stale. */
    static List<Unit> missing(List<Unit> units, ResultsFolder folder, Plan plan) {
        List<Unit> missing = new ArrayList<>(
                units.stream().filter(unit -> !unit.isDone(folder, plan)).toList());
        if (!missing.isEmpty() && !missing.contains(Unit.REPORT)) {
            missing.add(Unit.REPORT);
        }
        return missing;
    }

    /** Neighbours stay together, since the units of a repeat share its folds and preparation. */
    static List<List<Unit>> deal(List<Unit> units, int mostTasks) {
        int tasks = Math.min(mostTasks, units.size());
        return LongStream.range(0, tasks)
                .mapToObj(task ->
                        units.subList((int) (task * units.size() / tasks), (int) ((task + 1) * units.size() / tasks)))
                .toList();
    }
}

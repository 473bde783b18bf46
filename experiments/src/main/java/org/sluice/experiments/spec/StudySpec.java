package org.sluice.experiments.spec;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.sluice.core.prepare.Preparation;
import org.sluice.experiments.measure.Analysis;

/**
 * A study that has been checked, before any data is read.
 *
 * @param analyses those that are asked for; the one in time order only applies to some data
 * @param inputs the files and folders that the user named
 * @param settings all of this as it is written down
 */
public record StudySpec(
        RowsSpec rows,
        List<Entrant> entrants,
        Preparation preparation,
        int folds,
        boolean shufflesFolds,
        OptionalDouble maxFalseAlarms,
        boolean flagsUnknown,
        boolean calibrates,
        List<Analysis<?>> analyses,
        int refits,
        boolean savesPredictions,
        List<Path> inputs,
        StudySettings settings) {
    public StudySpec {
        entrants = List.copyOf(entrants);
        analyses = List.copyOf(analyses);
        inputs = List.copyOf(inputs);
    }

    public Entrant entrant(String name) {
        return entrants.stream()
                .filter(entrant -> entrant.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public List<PluginFile> plugins() {
        return entrants.stream()
                .flatMap(entrant -> entrant.code().stream())
                .distinct()
                .toList();
    }

    /** What each piece of work on a dataset depends on, beside the rows themselves. */
    public Map<String, WorkInputs> workInputs(String dataset) {
        Map<String, WorkInputs> all = settings.workInputs(dataset);
        for (Entrant entrant : entrants) {
            all.computeIfPresent(entrant.name(), (name, inputs) -> inputs.withCode(entrant.code()));
        }
        return all;
    }

    /** Whether a setting such as {@code rf.trees} is one that nobody has changed. */
    public boolean isAtDefault(String setting) {
        return Stream.concat(
                        Stream.of(Map.entry(Preparation.NAME, preparation.settings())),
                        entrants.stream()
                                .map(entrant -> Map.entry(
                                        entrant.name(), entrant.learner().settings())))
                .anyMatch(owner -> owner.getValue().parameters().stream()
                        .anyMatch(parameter -> setting.equals(owner.getKey() + "." + parameter.name())
                                && !settings.searches(setting)
                                && owner.getValue().get(parameter).equals(parameter.defaultValue())));
    }
}

package org.sluice.experiments.study;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Decimals;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.prepare.Preparation;
import org.sluice.experiments.protocol.Protocol;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.search.Trial;

/**
 * One model of a finished study, as a study of its own in which the values that its search chose are pinned.
 *
 * @param study ready for {@link StudyTrainer}
 * @param account what was taken, in words
 */
public record Winner(Study study, String account) {
    /**
     * {@return the leader of a study of one dataset}
     * @param results a finished study
     */
    public static Winner of(Results results) {
        return of(results, null, null);
    }

    /**
     * {@return any model of a study, on any of its datasets}
     * @param results a finished study
     * @param model its name; null takes the best of those that Sluice trained
     * @param dataset its name; null if the study has only one
     */
    public static Winner of(Results results, @Nullable String model, @Nullable String dataset) {
        Study study = Study.of(results.study());
        String data = StudyTrainer.chosen("dataset", dataset, results.study().datasets(), "--dataset");
        List<String> ranked = results.ranking(data).stream()
                .filter(results.study().models()::contains)
                .toList();
        if (ranked.isEmpty() || (model != null && !ranked.contains(Entrant.nameIn(model)))) {
            throw new InputException("The study in " + results.folder().path() + " has trained no model"
                    + (model == null ? "" : " named " + model) + " on " + data + "."
                    + (ranked.isEmpty() ? "" : " It has " + String.join(", ", ranked) + "."));
        }
        String name = model == null ? ranked.getFirst() : Entrant.nameIn(model);
        Trial tuned = new Trial(results.fits(data, name).getFirst().tuned());
        DataOptions files = study.datasets.get(results.study().datasets().indexOf(data));
        // At the top, so that other files are read with the same options.
        Json.MAPPER.updateValue(study, files);
        study.datasets = List.of();
        study.models = List.of(study.models.get(results.study().models().indexOf(name)));
        pin(study, name, tuned);
        // A protocol from Java is not stored, and a moment in the study's data means nothing in other files.
        study.split =
                study.split.equals(Protocol.UNNAMED) ? "random" : study.split.replaceFirst("^cutoff:.*", "cutoff");
        study.crossDatasets = false;
        return new Winner(study, account(results, data, name, ranked.indexOf(name) + 1, study, tuned));
    }

    private static void pin(Study study, String name, Trial tuned) {

        WorkInputs.impliedFor(Entrant.algorithmIn(study.models.getFirst()))
                .forEach((parameter, value) -> study.set.putIfAbsent(name + "." + parameter, value));
        study.set.keySet().removeIf(key -> !key.startsWith(name + ".") && !key.startsWith(Preparation.NAME + "."));
        tuned.ofLearner().forEach((parameter, value) -> study.set.put(name + "." + parameter, value));
        tuned.ofPreparation().forEach((parameter, value) -> study.set.put(Preparation.NAME + "." + parameter, value));
        study.space.clear();
        study.search = null;
        study.trials = 0;
        study.budget = null;
        study.halving = false;
    }

    private static String account(Results results, String data, String name, int rank, Study study, Trial tuned) {
        List<String> taken = new ArrayList<>(List.of(
                "the data options of " + data,
                "its pinned settings",
                "the recipe " + study.recipe,
                "seed " + study.seed));
        if (study.maxFalseAlarms != null) {
            taken.add("--max-false-alarms " + Decimals.plain(study.maxFalseAlarms));
        }
        if (study.flagUnknown) {
            taken.add("--flag-unknown");
        }
        if (study.noCalibration) {
            taken.add("--no-calibration");
        }
        if (!tuned.values().isEmpty()) {
            taken.add("what the search chose in repeat 1 (" + tuned.shown() + ")");
        }
        return "From " + results.folder().path() + ": " + name + ", " + (rank == 1 ? "the leader" : "number " + rank)
                + " in "
                + results.study().rankBy().words() + ", with " + String.join(", ", taken) + "."
                + (results.study().crossesDatasets()
                        ? " It gets all its dataset's columns and classes, not only the shared ones."
                        : "");
    }
}

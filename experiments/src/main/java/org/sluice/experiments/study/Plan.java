package org.sluice.experiments.study;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.Names;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.split.Splitter;
import org.sluice.experiments.analysis.Analysis;
import org.sluice.search.Folds;

/**
 * A study that has been checked, before any data is read.
 *
 * @param study a copy with every default written out, which reruns to the same numbers
 * @param groupColumn the column of {@code --split group:COLUMN}
 */
public record Plan(
        Study study, List<Entrant> entrants, Preparation preparation, Splitter splitter, Optional<String> groupColumn) {
    private static final int MOST_REPEATS = 10_000;
    private static final int MOST_REFITS = 1_000;
    private static final String GROUP = "group:";

    public static Plan of(Study given) {
        checkRanges(given);
        Entrants entrants = new Entrants(given);
        List<Entrant> list = entrants.list();
        boolean grouped = given.split.toLowerCase(Locale.ROOT).startsWith(GROUP);
        Splitter splitter = grouped ? Splitter.GROUP : Names.constant("split", given.split, Splitter.class);
        Optional<String> column =
                grouped ? Optional.of(given.split.substring(GROUP.length()).strip()) : Optional.empty();
        require(
                splitter != Splitter.GROUP || !column.orElse("").isEmpty(),
                "Name the column to group by: --split group:COLUMN.");
        return new Plan(resolved(given, list, entrants.preparation()), list, entrants.preparation(), splitter, column);
    }

    public List<DataOptions> datasets() {
        return study.datasets;
    }

    private static void checkRanges(Study study) {
        require(
                study.repeats >= 1 && study.repeats <= MOST_REPEATS,
                "--repeats must be from 1 to " + MOST_REPEATS + ".");
        require(study.folds >= 2 && study.folds <= Folds.MOST, "--folds must be from 2 to " + Folds.MOST + ".");
        require(
                study.crossValidate == 0 || (study.crossValidate >= 2 && study.crossValidate <= Folds.MOST),
                "--cross-validate must be from 2 to " + Folds.MOST + ".");
        require(study.refits >= 2 && study.refits <= MOST_REFITS, "--refits must be from 2 to " + MOST_REFITS + ".");
        require(study.testShare > 0 && study.testShare < 1, "--test-share must lie between 0 and 1.");
        require(study.trainShare > 0 && study.trainShare <= 1, "--train-share must be above 0 and at most 1.");
        require(
                study.maxFalseAlarms == null || (study.maxFalseAlarms >= 0 && study.maxFalseAlarms < 1),
                "--max-false-alarms must be a share from 0 up to 1, such as 0.001.");
    }

    private static Study resolved(Study given, List<Entrant> entrants, Preparation preparation) {
        ObjectNode copy = Json.MAPPER.valueToTree(given);
        Json.MAPPER.valueToTree(new DataOptions()).fieldNames().forEachRemaining(copy::remove);
        Study study = Json.MAPPER.convertValue(copy, Study.class);
        study.datasets = Datasets.of(given);
        study.models = entrants.stream()
                .map(entrant -> entrant.name().equals(entrant.learner().name())
                        ? entrant.name()
                        : entrant.name() + "=" + entrant.learner().name())
                .toList();
        study.analyses = given.analyses.stream()
                .map(Analysis::named)
                .distinct()
                .sorted()
                .map(Analysis::toString)
                .toList();
        study.searchFolds = given.searchFolds;
        study.spacePreset = null;
        study.space = new LinkedHashMap<>();
        study.set = new LinkedHashMap<>();
        for (Entrant entrant : entrants) {
            entrant.search().stream()
                    .flatMap(search -> search.axes().stream())
                    .forEach(axis -> study.space.put(
                            axis.name().contains(".") ? axis.name() : entrant.name() + "." + axis.name(), axis.text()));
            entrant.learner()
                    .settings()
                    .asText()
                    .forEach((parameter, value) -> study.set.put(entrant.name() + "." + parameter, value));
        }
        preparation
                .settings()
                .asText()
                .forEach((parameter, value) -> study.set.put(Preparation.NAME + "." + parameter, value));
        study.set.keySet().removeAll(study.space.keySet());
        return study;
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new InputException(message);
        }
    }
}

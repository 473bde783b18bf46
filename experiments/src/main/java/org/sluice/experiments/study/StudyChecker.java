package org.sluice.experiments.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.metrics.Metric;
import org.sluice.core.prepare.Preparation;
import org.sluice.experiments.measure.Analysis;
import org.sluice.experiments.protocol.Protocol;
import org.sluice.experiments.protocol.Protocols;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.RowsSpec;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.search.Folds;
import tools.jackson.databind.node.ObjectNode;

/** Turns a {@link Study} into its typed form, and refuses whatever does not fit together. */
final class StudyChecker {
    private static final int MOST_REPEATS = 10_000;
    private static final int MOST_REFITS = 1_000;

    private StudyChecker() {}

    static StudySpec check(Study study) {
        RowsSpec rows = rows(study);
        require(study.folds >= 2 && study.folds <= Folds.MOST, "--folds must be from 2 to " + Folds.MOST + ".");
        require(study.refits >= 2 && study.refits <= MOST_REFITS, "--refits must be from 2 to " + MOST_REFITS + ".");
        require(
                study.maxFalseAlarms == null || (study.maxFalseAlarms >= 0 && study.maxFalseAlarms < 1),
                "--max-false-alarms must be a share from 0 up to 1, such as 0.001.");
        checkRanking(study);
        Entrants models = new Entrants(study, rows.protocol());
        List<Entrant> entrants = models.list();
        StudySettings settings = written(study, rows, entrants, models.preparation());
        return new StudySpec(
                rows,
                entrants,
                models.preparation(),
                study.folds,
                study.shuffleFolds,
                study.maxFalseAlarms == null ? OptionalDouble.empty() : OptionalDouble.of(study.maxFalseAlarms),
                study.flagUnknown,
                !study.noCalibration,
                settings.analyses(),
                study.refits,
                study.savePredictions,
                Stream.of(
                                rows.datasets().stream().flatMap(dataset -> dataset.inputs().stream()),
                                Stream.ofNullable(study.file),
                                study.documents())
                        .flatMap(files -> files)
                        .toList(),
                settings);
    }

    static void checkRanking(Study study) {
        require(
                study.baseRate == null || (study.baseRate > 0 && study.baseRate < 1),
                "--base-rate must be a share between 0 and 1, such as 0.001.");
        if (study.rankBy != null) {
            Metric.named(study.rankBy, study.baseRate);
        }
    }

    static RowsSpec rows(Study study) {
        int folds = study.crossValidate;
        require(
                study.repeats >= 1 && study.repeats <= MOST_REPEATS,
                "--repeats must be from 1 to " + MOST_REPEATS + ".");
        require(
                folds == 0 || (folds >= 2 && folds <= Folds.MOST),
                "--cross-validate must be from 2 to " + Folds.MOST + ".");
        require(study.testShare > 0 && study.testShare < 1, "--test-share must lie between 0 and 1.");
        require(study.trainShare > 0 && study.trainShare <= 1, "--train-share must be above 0 and at most 1.");
        Protocol protocol =
                study.protocol != null ? study.protocol : Protocols.named(study.split, study.testShare, folds);
        List<DatasetSpec> datasets = DatasetList.of(study).stream()
                .map(dataset -> new DatasetSpec(
                        Objects.requireNonNull(dataset.name),
                        DataOptions.paths(dataset.data),
                        DataOptions.paths(dataset.test),
                        dataset.readOptions()
                                .withGroupColumn(protocol.groupColumn().orElse(null)),
                        Entrants.allLearnFromBenignRows(study)))
                .toList();
        require(
                folds == 0
                        || datasets.stream().allMatch(dataset -> dataset.test().isEmpty()),
                "--cross-validate makes its own test rows, so it cannot take --test. To cross-validate a search, give --folds.");
        require(
                !study.crossDatasets || datasets.size() > 1,
                "--cross-datasets needs two or more datasets: a file or folder for each after --data, or a study's 'datasets'.");
        // A partition is never left half done.
        int repeats = folds == 0 ? study.repeats : (study.repeats + folds - 1) / folds * folds;
        return new RowsSpec(datasets, protocol, repeats, study.seed, study.trainShare, study.crossDatasets);
    }

    /** With every default written out, so that it reruns to the same numbers. */
    private static StudySettings written(Study given, RowsSpec rows, List<Entrant> entrants, Preparation preparation) {
        ObjectNode copy = Json.MAPPER.valueToTree(given);
        Json.MAPPER.valueToTree(new DataOptions()).propertyNames().forEach(copy::remove);
        Study study = Json.MAPPER.convertValue(copy, Study.class);
        study.datasets = DatasetList.of(given);
        study.split = rows.protocol().name();
        study.repeats = rows.repeats();
        study.models = entrants.stream()
                .map(entrant -> entrant.name().equals(entrant.learner().name())
                        ? entrant.name()
                        : entrant.name() + "=" + entrant.learner().name())
                .toList();
        List<Analysis<?>> asked =
                given.analyses.stream().<Analysis<?>>map(Analysis::named).toList();
        study.analyses = Analysis.OPTIONAL.stream()
                .filter(asked::contains)
                .map(Analysis::name)
                .toList();
        study.objective = Searches.objective(given, rows.protocol()).toString();
        study.rankBy = given.rankBy == null
                ? null
                : Metric.named(given.rankBy, given.baseRate).toString();
        study.spacePreset = null;
        study.transform = null;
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
                    .forEach((name, value) -> study.set.put(entrant.name() + "." + name, value));
        }
        preparation.settings().asText().forEach((name, value) -> study.set.put(Preparation.NAME + "." + name, value));
        study.set.keySet().removeAll(study.space.keySet());
        study.set.values().removeIf(String::isEmpty);
        return new StudySettings(Json.MAPPER.valueToTree(study));
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new InputException(message);
        }
    }
}

package org.sluice.experiments.study;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.deeplearning4j.arbiter.optimize.api.ParameterSpace;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.Monitor;
import org.sluice.core.learn.Learner;
import org.sluice.core.param.Document;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.split.Split;
import org.sluice.experiments.protocol.Protocol;
import org.sluice.experiments.run.CaseRows;
import org.sluice.experiments.run.CaseSource;
import org.sluice.experiments.spec.RowsSpec;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.experiments.spec.StudySpec;
import picocli.CommandLine.Option;

/**
 * What to compare, on which data and how. Each field is an option of {@code run}, a key in a YAML study and, from Java,
 * something to assign. {@link #check()} gives its typed form.
 */
public final class Study extends DataOptions {
    /** Several datasets, in place of {@link #data}. The study's other data options apply to those that set none. */
    public List<DataOptions> datasets = new ArrayList<>();

    /** {@code --models}: the models to compare, as {@code NAME} or {@code ALIAS=NAME}. */
    @Option(
            names = "--models",
            split = ",",
            paramLabel = "NAME",
            description =
                    "The models to compare (default: the nine that are quick). ALIAS=NAME adds one again, with settings of its own.")
    public List<String> models = new ArrayList<>();

    /** {@code --set}: pinned values, by {@code MODEL.PARAM} or {@code prepare.PARAM}. */
    @Option(
            names = "--set",
            paramLabel = "MODEL.PARAM=VALUE",
            description =
                    "Pins a parameter of a model, or of the preparation (prepare.PARAM). 'sluice models' lists them.")
    public Map<String, String> set = new LinkedHashMap<>();

    /** {@code --recipe}: how training rows are prepared, {@code default} or {@code imbalance-study}. */
    @Option(names = "--recipe", paramLabel = "default|imbalance-study", description = "How training rows are prepared.")
    public String recipe = "default";

    /** {@code --transform}: a DataVec {@code TransformProcess} to run before scaling, as JSON or its file. */
    @Option(
            names = "--transform",
            paramLabel = "FILE",
            description = "A DataVec TransformProcess, as JSON, to run before scaling.")
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public @Nullable String transform;

    /** {@code --split}: how test rows and search folds are chosen, such as {@code random} or {@code time}. */
    @Option(
            names = "--split",
            paramLabel = "random|time|cutoff[:TIME]|file|group:COLUMN|unseen-attack",
            description =
                    "How test rows and search folds are chosen (default: random). time orders each class on its own.")
    public String split = "random";

    /** {@code --cross-datasets}: train on each dataset, and test on every one. */
    @Option(
            names = "--cross-datasets",
            description =
                    "Train on each dataset and test on every one, on what they share. Each --data path is a dataset.")
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public boolean crossDatasets;

    /** {@code --test-share}: the share of rows held out. */
    @Option(names = "--test-share", paramLabel = "SHARE", description = "The share of rows held out (default: 0.5).")
    public double testShare = 0.5;

    /** {@code --train-share}: the random share of the training rows to learn from. */
    @Option(
            names = "--train-share",
            paramLabel = "SHARE",
            description = "Learn from this random share of the training rows (default: 1).")
    public double trainShare = 1;

    /** {@code --cross-validate}: the number of folds, each of which is a repeat; 0 for none. */
    @Option(
            names = "--cross-validate",
            paramLabel = "K",
            description =
                    "K-fold cross-validation. Each fold is a repeat, and --repeats is rounded up to whole partitions.")
    public int crossValidate;

    /** {@code --repeats}: the number of splits. */
    @Option(
            names = "--repeats",
            paramLabel = "N",
            description = "How many splits (default: 1). With --test, repeats vary the seed only.")
    public int repeats = 1;

    /** {@code --seed}: decides every random choice. */
    @Option(names = "--seed", paramLabel = "N", description = "Decides every random choice (default: 1).")
    public long seed = 1;

    /** {@code --max-false-alarms}: the share of benign flows that a model may flag; null for no limit. */
    @Option(
            names = "--max-false-alarms",
            paramLabel = "RATE",
            description =
                    "Sets each model's decision rule so that, on average, it flags at most this share of benign flows.")
    public @Nullable Double maxFalseAlarms;

    /** {@code --flag-unknown}: answer {@code unknown} for a flagged flow that is like no training attack. */
    @Option(
            names = "--flag-unknown",
            description = "Answer 'unknown' for a flagged flow that is like none of the training attacks.")
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public boolean flagUnknown;

    /** {@code --search}: {@code grid}, {@code random} or {@code genetic}. */
    @Option(
            names = "--search",
            paramLabel = "grid|random|genetic",
            description = "Tunes each model on the training rows first.")
    public @Nullable String search;

    /** {@code --space}: values to search, as text, by {@code MODEL.PARAM}. */
    @Option(
            names = "--space",
            paramLabel = "MODEL.PARAM=VALUES",
            description =
                    "Values to search: A,B,C or 4..8 or 100..300:50 or log:1e-4..1:5, or an Arbiter space's JSON file. Replaces that model's default space.")
    public Map<String, String> space = new LinkedHashMap<>();

    /** {@code --space-preset}: {@code imbalance-study} searches the grids of Bulavas et al. */
    @Option(
            names = "--space-preset",
            paramLabel = "imbalance-study",
            description = "The grids of Bulavas et al., in place of the default spaces.")
    public @Nullable String spacePreset;

    /** {@code --folds}: the search's validation folds. */
    @Option(names = "--folds", paramLabel = "N", description = "The search's validation folds (default: 3).")
    public int folds = 3;

    /** {@code --shuffle-folds}: each fold is a fresh split that validates on a quarter. */
    @Option(
            names = "--shuffle-folds",
            description = "Each fold is a fresh split that validates on a quarter, in place of k-fold.")
    public boolean shuffleFolds;

    /** {@code --objective}: the metric that the search optimises; null takes the protocol's. */
    @Option(
            names = "--objective",
            paramLabel = "METRIC",
            description = "What the search optimises (default: balanced_accuracy; for unseen attacks, unseen_at_1pct).")
    public @Nullable String objective;

    /** {@code --rank-by}: the metric that ranks and tests the models; null takes the objective. */
    @Option(
            names = "--rank-by",
            paramLabel = "METRIC",
            description = "What ranks and tests the models (default: the objective).")
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public @Nullable String rankBy;

    /** {@code --base-rate}: the share of real flows that are attacks, for {@code precision_at_base_rate}. */
    @Option(
            names = "--base-rate",
            paramLabel = "SHARE",
            description = "The share of real flows that are attacks. Adds the metric precision_at_base_rate.")
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public @Nullable Double baseRate;

    /** {@code --no-calibration}: keep each model's own probabilities. */
    @Option(
            names = "--no-calibration",
            description =
                    "Keep each model's own probabilities, which saves trees and neighbours a second, smaller fit.")
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public boolean noCalibration;

    /** {@code --trials}: the most candidates for each model and repeat; 0 takes a whole grid, or else 60. */
    @Option(
            names = "--trials",
            paramLabel = "N",
            description = "The most candidates for each model and repeat (default: a whole grid, else 60).")
    public int trials;

    /** {@code --budget}: the search time for each model and repeat, such as {@code 10m}; null for no limit. */
    @Option(
            names = "--budget",
            paramLabel = "TIME",
            description = "Search time for each model and repeat, such as 90s, 10m or 2h.")
    public @Nullable String budget;

    /** {@code --halving}: successive halving, for the models that share no fits. */
    @Option(names = "--halving", description = "Successive halving, for the models that share no fits.")
    public boolean halving;

    /** {@code --analyses}: any of {@code bias-variance}, {@code learning-curve} and {@code importances}. */
    @Option(
            names = "--analyses",
            split = ",",
            paramLabel = "NAME",
            description =
                    "Any of bias-variance, learning-curve and importances. Each refits every model on the first repeat.")
    public List<String> analyses = new ArrayList<>();

    /** {@code --refits}: the bootstrap refits of {@code bias-variance}. */
    @Option(names = "--refits", paramLabel = "N", description = "The bootstrap refits of bias-variance (default: 10).")
    public int refits = 10;

    /** {@code --no-time-order}: skip the one more fit in time order that data with timestamps gets. */
    @Option(
            names = "--no-time-order",
            description = "Skip the one more fit in time order that a random split of data with timestamps gets.")
    public boolean noTimeOrder;

    /** {@code --save-predictions}: write each test row's prediction and probabilities. */
    @Option(
            names = "--save-predictions",
            description = "Write each test row's file, line, label, prediction and probabilities.")
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public boolean savePredictions;

    /** From Java only: more models, by their names on the leaderboard. A search leaves their changed settings alone. */
    public transient Map<String, Learner> learners = new LinkedHashMap<>();

    /** From Java only: Arbiter spaces by {@code MODEL.PARAM}, beside {@link #space}. Without {@link #search}, they are drawn at random. */
    public transient Map<String, ParameterSpace<?>> spaces = new LinkedHashMap<>();

    /** From Java only: takes the place of {@link #recipe}. */
    public transient @Nullable Preparation preparation;

    /** From Java only: takes the place of {@link #split}, {@link #testShare} and {@link #crossValidate}. */
    public transient @Nullable Protocol protocol;

    /** The YAML file that it came from. */
    transient @Nullable Path file;

    /**
     * {@return the study that a results folder recorded}
     * @param settings the folder's record, as {@code Results.study()} gives it
     */
    public static Study of(StudySettings settings) {
        if (settings.isEvaluation()) {
            throw new InputException(
                    "That folder holds an evaluation of saved models, which has no training rows or settings. Give the folder of a 'sluice run'.");
        }
        return Json.MAPPER.convertValue(settings.json(), Study.class);
    }

    /**
     * {@return the study in a YAML file} Its relative paths start from the file's folder.
     * @param file such as a run's {@code resolved-study.yaml}
     */
    public static Study load(Path file) {
        return StudyYaml.read(file);
    }

    /** {@return the typed, immutable form of this study as it is now} A fault in it is thrown. */
    public StudySpec check() {
        return StudyChecker.check(this);
    }

    /** {@return only the part of {@link #check()} that decides the rows} */
    public RowsSpec rows() {
        return StudyChecker.rows(this);
    }

    /** Only the part of {@link #check()} that decides what ranks the models. */
    public void checkRanking() {
        StudyChecker.checkRanking(this);
    }

    /**
     * {@return the very rows that a run of this study trains and tests on: its first dataset's first case}
     * @param repeat which repeat, from 1
     */
    public Split split(int repeat) {
        return cases(rows().datasets().getFirst().name(), repeat).getFirst().split();
    }

    /**
     * {@return the same for any dataset, and all of a repeat's cases}
     * @param dataset the dataset's name
     * @param repeat which repeat, from 1
     */
    public List<CaseRows> cases(String dataset, int repeat) {
        if (repeat < 1) {
            throw new InputException("Repeats count from 1.");
        }
        return new CaseSource(rows(), Monitor.SILENT).cases(dataset, repeat);
    }

    /** The JSON files that settings name. */
    Stream<Path> documents() {
        return Stream.of(set.values().stream(), space.values().stream(), Stream.ofNullable(transform))
                .flatMap(texts -> texts)
                .filter(Document::isPath)
                .flatMap(text -> Arrays.stream(text.split(",")))
                .map(name -> Path.of(name.strip()));
    }

    @Override
    void anchor(Path folder) {
        super.anchor(folder);
        UnaryOperator<String> absolute = text -> Document.isPath(text)
                ? Arrays.stream(text.split(","))
                        .map(name -> folder.resolve(name.strip()).toString())
                        .collect(Collectors.joining(","))
                : text;
        set.replaceAll((key, text) -> absolute.apply(text));
        space.replaceAll((key, text) -> absolute.apply(text));
        transform = transform == null || Document.isInline(transform)
                ? transform
                : folder.resolve(transform).toString();
    }
}

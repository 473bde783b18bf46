package org.sluice.pipelines;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.datavec.api.transform.TransformProcess;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.FitContext;
import org.sluice.core.param.Document;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.prepare.Prepared;
import org.sluice.pipelines.table.Limits;
import org.sluice.pipelines.transform.OwnProcess;

/**
 * The preparation's steps, in the order of Bulavas et al.: under-sample, a user's own, fill, drop constants, over-sample, scale,
 * select, weigh. Its settings switch each on or off. All are fitted on the rows given to {@link #fit} and no others.
 */
public final class Recipe implements Preparation {
    private static final int MOST_ROWS = 100_000_000;

    /** The most training rows of a class; 0 takes all. */
    public static final Parameter<Integer> MAX_CLASS_ROWS = Parameter.integer(
            "max_class_rows", 200_000, 0, Limits.ROWS, "Train on at most this many rows of a class; 0 takes all");

    static final Parameter<String> UNDERSAMPLE = Parameter.choice(
            "undersample",
            List.of("fixed", "skewed"),
            "After max_class_rows, skewed keeps N(1 - sqrt(share)/2) of a class's N rows");
    static final Parameter<Document> TRANSFORM = Document.parameter(
            "transform",
            "A DataVec TransformProcess of your own, as --transform gives it",
            json -> new OwnProcess(json).title());
    static final Parameter<Double> MISSING = Parameter.real(
            "missing",
            -1,
            -1e9,
            1e9,
            "Stands for a missing number, before scaling; -1 goes lower where a column has such values");
    static final Parameter<Integer> MAX_LEVELS = Parameter.integer(
            "max_levels",
            256,
            1,
            Limits.CATEGORY_VALUES,
            "A category's commonest values get codes of their own, up to this many");
    static final Parameter<Integer> OVERSAMPLE_TO = Parameter.integer(
            "oversample_to", 0, 0, MOST_ROWS, "Bring each smaller class up to this many rows; 0 adds none");
    static final Parameter<String> OVERSAMPLE = Parameter.choice(
            "oversample",
            List.of("smote", "random", "noise"),
            "How rows are added: smote (SMOTE-NC where there are categories), random repeats, or the cascade's noise");
    static final Parameter<Integer> SMOTE_K =
            Parameter.integer("smote_k", 5, 1, 100, "The neighbours that SMOTE chooses among");
    static final Parameter<String> SCALING = Parameter.choice(
            "scaling",
            List.of("quantile", "minmax", "none"),
            "How numbers are brought into [0, 1]; none suits tree models only");
    static final Parameter<Integer> QUANTILES =
            Parameter.integer("quantiles", 1_000, 2, 100_000, "The quantiles that scaling keeps of each number");
    static final Parameter<Integer> FEATURES =
            Parameter.integer("features", 0, 0, Limits.COLUMNS, "Keep this many features; 0 keeps all");
    static final Parameter<String> SELECTOR =
            Parameter.choice("selector", List.of("anova", "chi2", "rarest_first"), "How those features are chosen");
    static final Parameter<Double> MAX_CORRELATION = Parameter.real(
            "max_correlation",
            1,
            0,
            1,
            "Drop a number that correlates more than this with an earlier one; 1 drops none");
    static final Parameter<Double> MAX_VIF = Parameter.real(
            "max_vif", 0, 0, 1e9, "Drop the highest variance inflation factor until none is above this; 0 drops none");
    static final Parameter<Double> COST_POWER = Parameter.real(
            "cost_power",
            0,
            0,
            2,
            "A row weighs (size of its class)^-power, before a learner's own class_weight_power");

    /** Caps very large classes, fills, drops constants and scales. */
    public static final Recipe DEFAULT = new Recipe(Settings.defaults(
            NAME,
            List.of(
                    MAX_CLASS_ROWS,
                    UNDERSAMPLE,
                    TRANSFORM,
                    MISSING,
                    MAX_LEVELS,
                    OVERSAMPLE_TO,
                    OVERSAMPLE,
                    SMOTE_K,
                    SCALING,
                    QUANTILES,
                    FEATURES,
                    SELECTOR,
                    MAX_CORRELATION,
                    MAX_VIF,
                    COST_POWER)));

    /** The recipe of Bulavas et al., less its three leaks. */
    public static final Recipe IMBALANCE_STUDY =
            DEFAULT.with(Map.of("undersample", "skewed", "oversample_to", "3000", "features", "40", "max_vif", "40"));

    private static final Map<String, Recipe> NAMED =
            new TreeMap<>(Map.of("default", DEFAULT, "imbalance-study", IMBALANCE_STUDY));

    private final Settings settings;

    private Recipe(Settings settings) {
        this.settings = settings;
    }

    /**
     * {@return a built-in recipe}
     * @param name {@code default} or {@code imbalance-study}
     */
    public static Recipe named(String name) {
        Recipe recipe = NAMED.get(name.strip().toLowerCase(Locale.ROOT).replace('_', '-'));
        if (recipe == null) {
            throw InputException.unknown("recipe", name, NAMED.keySet());
        }
        return recipe;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public Recipe with(Map<String, String> changes) {
        return new Recipe(settings.with(changes));
    }

    /**
     * {@return this recipe with a user's own steps, which run before anything is filled or scaled}
     * @param process the steps, on columns that the data has
     */
    public Recipe withTransform(TransformProcess process) {
        return new Recipe(settings.with(TRANSFORM.name(), process.toJson()));
    }

    @Override
    public Prepared fit(Dataset train, FitContext context) {
        train.requireTrainable();
        return new RecipeFit(settings, context).run(train);
    }

    @Override
    public String toString() {
        return settings.toString();
    }
}

package org.sluice.cascade.canid;

import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.sluice.cascade.filter.FilterParameters;
import org.sluice.core.Monitor;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.Algorithm;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** The paper's cascade. All rows cost the same, so like the original it misses very rare classes. */
public final class Canid implements Algorithm {
    private static final Parameter<Double> TRAIN_FRACTION =
            Parameter.real("train_fraction", 1, 0, 1, "The share of the training rows to learn from, drawn at random");
    private static final Parameter<Integer> MAX_ROWS =
            Parameter.integer("max_rows", 100_000, 1, Integer.MAX_VALUE, "The most rows to learn from");
    private static final Parameter<String> SELECT = Parameter.choice(
            "select",
            List.of("normalised", "accuracy"),
            "How a node picks its filter: by errors / min(positives, negatives), or by errors as in the paper");
    private static final Parameter<Integer> MAX_DEPTH = Parameter.integer(
            "max_depth", CanidClassifier.DEEPEST, 0, CanidClassifier.DEEPEST, "No filter lies deeper than this");
    private static final Parameter<Integer> CANDIDATES = Parameter.integer(
            "candidates",
            12,
            0,
            Integer.MAX_VALUE,
            "Classes that get a new filter at a node, the most promising first; 0 takes all, as in the paper");
    private static final Parameter<Integer> SAMPLE_ROWS = Parameter.integer(
            "sample_rows",
            8000,
            0,
            Integer.MAX_VALUE,
            "The most rows that a filter learns from, hard ones first; 0 takes all, as in the paper");

    @Override
    public String name() {
        return "canid";
    }

    @Override
    public String summary() {
        return "The cascade of boosted neural filters of Baig, Awais and El-Alfy";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(
                FilterParameters.HIDDEN.searched("10,20"),
                FilterParameters.PASSES,
                FilterParameters.ROUNDS,
                FilterParameters.FEATURES.searched("15,30"),
                TRAIN_FRACTION,
                SELECT,
                CANDIDATES,
                SAMPLE_ROWS,
                MAX_DEPTH,
                MAX_ROWS);
    }

    @Override
    public boolean memorises(Settings settings) {
        return false;
    }

    @Override
    public CategoryEncoding categoryEncoding() {
        return CategoryEncoding.ONE_HOT;
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        long wanted = Math.max(1, Math.round(settings.get(TRAIN_FRACTION) * train.rows()));
        int count = (int) Math.min(wanted, settings.get(MAX_ROWS));
        if (count < train.rows()) {
            context.monitor()
                    .note(String.format(
                            Locale.ROOT,
                            "canid learned from %,d of %,d training rows, drawn at random (canid.%s).",
                            count,
                            train.rows(),
                            count < wanted ? MAX_ROWS.name() : TRAIN_FRACTION.name()));
        }
        int[] rows = Seeds.sample(
                Indices.range(0, train.rows()), count, new SplittableRandom(Seeds.derive(context.seed(), "rows")));
        FilterLearning filters = new FilterLearning(
                settings.get(FilterParameters.HIDDEN),
                settings.get(FilterParameters.FEATURES),
                settings.get(FilterParameters.PASSES),
                settings.get(FilterParameters.ROUNDS));
        Candidates.Rules rules = new Candidates.Rules(
                filters,
                settings.get(SELECT).equals("normalised"),
                limit(settings.get(CANDIDATES)),
                limit(settings.get(SAMPLE_ROWS)));
        int classes = train.classes().size();
        // No one knows the number of filters beforehand, and nearly all rows reach their leaf at the very end.
        try (Monitor.Task progress = context.monitor().task(name(), -1)) {
            Node root = new CascadeLearning(train, rules, settings.get(MAX_DEPTH), progress)
                    .learn(rows, 0, HardRows.unknown(classes), context.seed());
            DepthLimit.note(root, settings.get(MAX_DEPTH), train.classes()).ifPresent(context.monitor()::note);
            return new CanidClassifier(root, classes);
        }
    }

    private static int limit(int setting) {
        return setting == 0 ? Integer.MAX_VALUE : setting;
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        return CanidClassifier.read(in, features, classes);
    }
}

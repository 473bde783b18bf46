package org.sluice.pipelines;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.param.Document;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;
import org.sluice.core.prepare.Prepared;
import org.sluice.core.prepare.Transformer;
import org.sluice.pipelines.sample.CostWeights;
import org.sluice.pipelines.sample.NoiseOverSampler;
import org.sluice.pipelines.sample.RandomOverSampler;
import org.sluice.pipelines.sample.Sampler;
import org.sluice.pipelines.sample.Smote;
import org.sluice.pipelines.sample.UnderSampler;
import org.sluice.pipelines.select.ConstantFilter;
import org.sluice.pipelines.select.CorrelationFilter;
import org.sluice.pipelines.select.KBest;
import org.sluice.pipelines.select.RarestFirst;
import org.sluice.pipelines.select.Selector;
import org.sluice.pipelines.select.VifElimination;
import org.sluice.pipelines.transform.CategoryTransform;
import org.sluice.pipelines.transform.FillTransform;
import org.sluice.pipelines.transform.OwnProcess;
import org.sluice.pipelines.transform.OwnSteps;
import org.sluice.pipelines.transform.OwnStepsTransformer;
import org.sluice.pipelines.transform.ProcessTransformer;
import org.sluice.pipelines.transform.QuantileTransform;

/** One run of a {@link Recipe}'s steps. */
final class RecipeFit {
    private record Fitted(
            Dataset coded,
            @Nullable OwnSteps own,
            FillTransform fill,
            QuantileTransform scale,
            CategoryTransform categories)
            implements Prepared {
        @Override
        public Dataset trainingRows(CategoryEncoding encoding) {
            return encoding == CategoryEncoding.CODES
                    ? coded
                    : categories.with(encoding).apply(coded);
        }

        @Override
        public Transformer transformer(CategoryEncoding encoding) {
            List<String> names = coded.schema().featureNames();
            ProcessTransformer fitted = new ProcessTransformer(
                    names.stream().map(categories::input).toList(),
                    List.of(
                            fill.only(names),
                            scale.only(names),
                            categories.only(names).with(encoding)));
            return own == null ? fitted : new OwnStepsTransformer(own, fitted);
        }
    }

    private final Settings settings;
    private final FitContext context;

    RecipeFit(Settings settings, FitContext context) {
        this.settings = settings;
        this.context = context;
    }

    Prepared run(Dataset train) {
        Dataset rows = underSampled(train).dense();
        Document process = settings.get(Recipe.TRANSFORM);
        OwnSteps own = process.isEmpty() ? null : OwnSteps.fit(new OwnProcess(Document.tree(process.json())), rows);
        rows = own == null ? rows : transformed(own, rows);
        FillTransform fill = filler(rows);
        CategoryTransform categories = CategoryTransform.fit(rows, settings.get(Recipe.MAX_LEVELS), context.monitor());
        rows = categories.apply(fill.apply(rows));
        // What never varies in the only class is the plainest sign of a row that is not of it.
        if (!hasOneClass(rows)) {
            rows = select(rows, new ConstantFilter(), "that are constant in training");
        }
        int realRows = rows.rows();
        rows = overSampled(rows);
        QuantileTransform scale = scaler(rows);
        rows = selected(scale.apply(rows), realRows);
        if (settings.get(Recipe.COST_POWER) > 0) {
            rows = new CostWeights(settings.get(Recipe.COST_POWER)).resample(rows, context.seed());
        }
        return new Fitted(rows, own, fill, scale, categories);
    }

    /** A stand-in that the user chose is taken as it is. */
    private FillTransform filler(Dataset rows) {
        Double missing = settings.get(Recipe.MISSING);
        FillTransform fill = FillTransform.fit(rows, missing.floatValue());
        return missing.equals(Recipe.MISSING.defaultValue()) ? fill.apartFromValues() : fill;
    }

    private Dataset transformed(OwnSteps own, Dataset rows) {
        Dataset transformed = own.apply(rows);
        List<String> gone = new ArrayList<>(rows.schema().featureNames());
        transformed.schema().featureNames().forEach(name -> gone.removeIf(name::equalsIgnoreCase));
        if (!gone.isEmpty()) {
            context.monitor().note("The transform removes or replaces: " + String.join(", ", gone) + ".");
        }
        return transformed;
    }

    private Dataset underSampled(Dataset train) {
        Dataset rows = train;
        int cap = settings.get(Recipe.MAX_CLASS_ROWS);
        if (cap > 0) {
            rows = resample(
                    rows, UnderSampler.fixed(cap), "cap", "Capped large classes for training (prepare.max_class_rows)");
        }
        if (settings.get(Recipe.UNDERSAMPLE).equals("skewed")) {
            rows = resample(rows, UnderSampler.skewed(), "skew", "Under-sampled training rows by the skewed ratio");
        }
        return rows;
    }

    private Dataset overSampled(Dataset rows) {
        int target = settings.get(Recipe.OVERSAMPLE_TO);
        if (target == 0 || !comparesClasses(rows, Recipe.OVERSAMPLE_TO)) {
            return rows;
        }
        Sampler sampler = switch (settings.get(Recipe.OVERSAMPLE)) {
            case "smote" -> new Smote(target, settings.get(Recipe.SMOTE_K));
            case "noise" -> new NoiseOverSampler(target);
            default -> new RandomOverSampler(target);
        };
        return resample(rows, sampler, "grow", "Over-sampled small classes for training")
                .dense();
    }

    private QuantileTransform scaler(Dataset rows) {
        return switch (settings.get(Recipe.SCALING)) {
            case "quantile" -> QuantileTransform.fit(rows, settings.get(Recipe.QUANTILES));
            case "minmax" -> QuantileTransform.fit(rows, 2);
            default -> QuantileTransform.none();
        };
    }

    /** Over-sampling hides which class is rarest, so that selector sees only the first {@code realRows}. */
    private Dataset selected(Dataset scaled, int realRows) {
        Dataset rows = scaled;
        int k = settings.get(Recipe.FEATURES);
        if (k > 0 && comparesClasses(rows, Recipe.FEATURES)) {
            Selector best = switch (settings.get(Recipe.SELECTOR)) {
                case "anova" -> new KBest(KBest.Score.ANOVA_F, k);
                case "chi2" -> new KBest(KBest.Score.CHI_SQUARED, k);
                default -> all -> new RarestFirst(k).select(all.slice(0, realRows));
            };
            rows = select(rows, best, "that are not among the best " + k);
        }
        if (settings.get(Recipe.MAX_CORRELATION) < 1) {
            rows = select(
                    rows, new CorrelationFilter(settings.get(Recipe.MAX_CORRELATION)), "that correlate with others");
        }
        if (settings.get(Recipe.MAX_VIF) > 0) {
            rows = select(
                    rows, new VifElimination(settings.get(Recipe.MAX_VIF)), "with a high variance inflation factor");
        }
        return rows;
    }

    private static boolean hasOneClass(Dataset rows) {
        return rows.classSizes().size() == 1;
    }

    /** Whether a step that needs several classes can run. If not, the user is told. */
    private boolean comparesClasses(Dataset rows, Parameter<?> step) {
        boolean alone = hasOneClass(rows);
        if (alone) {
            context.monitor()
                    .note("Skipped prepare." + step.name() + ", which needs more than one class to learn from.");
        }
        return !alone;
    }

    private Dataset resample(Dataset rows, Sampler sampler, String step, String what) {
        Dataset resampled = sampler.resample(rows, Seeds.derive(context.seed(), step));
        int[] before = rows.classCounts();
        int[] after = resampled.classCounts();
        String changes = IntStream.range(0, before.length)
                .filter(label -> before[label] != after[label])
                .mapToObj(label -> String.format(
                        Locale.ROOT, "%s %,d to %,d", rows.classes().get(label), before[label], after[label]))
                .collect(Collectors.joining(", "));
        if (!changes.isEmpty()) {
            context.monitor().note(what + ": " + changes + ".");
        }
        return resampled;
    }

    private Dataset select(Dataset rows, Selector selector, String which) {
        Dataset kept = selector.apply(rows);
        Set<String> dropped = new LinkedHashSet<>(rows.schema().featureNames());
        kept.schema().featureNames().forEach(dropped::remove);
        if (!dropped.isEmpty()) {
            context.monitor().note("Left out features " + which + ": " + String.join(", ", dropped) + ".");
        }
        return kept;
    }
}

package org.sluice.experiments.papers;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Tag;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.split.Splitter;
import org.sluice.experiments.study.DataOptions;
import org.sluice.experiments.study.Plan;
import org.sluice.experiments.study.Repeat;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.Workload;
import org.sluice.pipelines.Recipe;
import org.sluice.pipelines.sample.UnderSampler;
import org.sluice.search.Folds;

/** The imbalance study as it was published, with its three leaks. It exists to measure them, and for nothing else. */
final class LeakingProtocol {
    static final Side SIDE = new Side(
            "as-published-leaking",
            LeakingProtocol::change,
            LeakingProtocol::read,
            "LEAKING: this protocol fills infinities by each row's own label, under-samples before the split, and over-samples and"
                    + " scales before cross-validation. Its scores show what the leaks are worth. Do not quote them as results.");

    private LeakingProtocol() {}

    private static void change(Study study) {
        Plan sound = Plan.of(study);
        String name = Objects.requireNonNull(sound.datasets().get(0).name);
        study.name = name.substring(0, Math.min(name.length(), 90)) + "-leaking";
        // read() has under-sampled already.
        study.space.keySet().removeAll(Set.of("prepare.max_class_rows", "prepare.undersample"));
        study.set.putAll(Map.of("prepare.max_class_rows", "0", "prepare.undersample", "fixed"));
        study.searchFolds = repeat -> foldsOfPreparedRows(repeat, study.folds);
    }

    private static Workload read(DataOptions dataset, Plan plan, Monitor monitor) {
        Workload sound = Workload.read(dataset, plan, monitor);
        long seed = Seeds.derive(plan.study().seed, "under-sample");
        Dataset capped = UnderSampler.fixed(Recipe.IMBALANCE_STUDY.settings().get(Recipe.MAX_CLASS_ROWS))
                .resample(sound.rows(), seed);
        Dataset rows = UnderSampler.skewed().resample(capped, seed);
        monitor.note(String.format(
                Locale.ROOT,
                "LEAKING: under-sampled %,d rows to %,d before the split.",
                sound.rows().rows(),
                rows.rows()));
        return new Workload(fillByLabel(rows), sound.test().map(LeakingProtocol::fillByLabel), sound.record());
    }

    /** An infinity becomes the largest finite value among the rows of its own class, where they have one. */
    static Dataset fillByLabel(Dataset rows) {
        int[] labels = rows.labels();
        return rows.withColumns(
                rows.features(),
                Parallel.map(rows.width(), feature -> {
                            float[] values = rows.column(feature).clone();
                            float[] largest = new float[rows.classes().size()];
                            Arrays.fill(largest, Float.NEGATIVE_INFINITY);
                            for (int row = 0; row < values.length; row++) {
                                if (Float.isFinite(values[row])) {
                                    largest[labels[row]] = Math.max(largest[labels[row]], values[row]);
                                }
                            }
                            for (int row = 0; row < values.length; row++) {
                                if (Float.isInfinite(values[row]) && Float.isFinite(largest[labels[row]])) {
                                    values[row] = largest[labels[row]];
                                }
                            }
                            return values;
                        })
                        .toArray(float[][]::new));
    }

    /** Synthetic rows no longer follow their parents, so each fold validates on near copies of its training rows. */
    private static Folds foldsOfPreparedRows(Repeat repeat, int folds) {
        Dataset rows = repeat.prepared(Map.of()).trainingRows(CategoryEncoding.CODES);
        return Folds.kFold(
                rows.withTag(Tag.TWIN, Indices.range(0, rows.rows())),
                Splitter.RANDOM,
                folds,
                Recipe.DEFAULT.with(Map.of("max_class_rows", "0", "scaling", "none")),
                repeat.seed("folds"));
    }
}

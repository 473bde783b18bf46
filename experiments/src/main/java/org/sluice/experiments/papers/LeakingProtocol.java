package org.sluice.experiments.papers;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Tag;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.prepare.Prepared;
import org.sluice.core.split.Splitter;
import org.sluice.experiments.protocol.Case;
import org.sluice.experiments.protocol.Protocol;
import org.sluice.experiments.protocol.Repeat;
import org.sluice.experiments.spec.RowsSpec;
import org.sluice.experiments.study.Study;
import org.sluice.pipelines.Recipe;
import org.sluice.pipelines.sample.UnderSampler;
import org.sluice.search.Folds;

/** The imbalance study as it was published, with its three leaks. It exists to measure them, and for nothing else. */
record LeakingProtocol(Protocol sound) implements Protocol {
    static final Side SIDE = new Side(
            "as-published-leaking",
            LeakingProtocol::change,
            "LEAKING: this protocol fills infinities by each row's own label, under-samples before the split, and over-samples and"
                    + " scales before cross-validation. Its scores show what the leaks are worth. Do not quote them as results.");

    private static void change(Study study) {
        RowsSpec sound = study.rows();
        String name = sound.datasets().getFirst().name();
        study.name = name.substring(0, Math.min(name.length(), 90)) + "-leaking";
        // cases() has under-sampled already.
        study.space.keySet().removeAll(Set.of("prepare.max_class_rows", "prepare.undersample"));
        study.set.putAll(Map.of("prepare.max_class_rows", "0", "prepare.undersample", "fixed"));
        study.protocol = new LeakingProtocol(sound.protocol());
    }

    @Override
    public List<Case> cases(Dataset rows, Repeat repeat) {
        long seed = Seeds.derive(repeat.studySeed(), "under-sample");
        Dataset capped = UnderSampler.fixed(Recipe.IMBALANCE_STUDY.settings().get(Recipe.MAX_CLASS_ROWS))
                .resample(rows, seed);
        Dataset kept = UnderSampler.skewed().resample(capped, seed);
        String leak =
                String.format(Locale.ROOT, ", LEAKING: after under-sampling %,d rows to %,d", rows.rows(), kept.rows());
        return sound.cases(fillByLabel(kept), repeat).stream()
                .map(drawn -> new Case(
                        drawn.name(),
                        drawn.split(),
                        drawn.description() + leak,
                        drawn.splitter(),
                        (train, count, shuffled, preparation, own) -> foldsOfPreparedRows(
                                preparation.fit(train, FitContext.of(repeat.seed(Preparation.NAME))), count, own)))
                .toList();
    }

    @Override
    public String name() {
        return sound.name();
    }

    @Override
    public Optional<String> groupColumn() {
        return sound.groupColumn();
    }

    @Override
    public Protocol testedOn(Dataset test) {
        return new LeakingProtocol(sound.testedOn(fillByLabel(test)));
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
    private static Folds foldsOfPreparedRows(Prepared prepared, int folds, long seed) {
        Dataset rows = prepared.trainingRows(CategoryEncoding.CODES);
        return Folds.kFold(
                rows.withTag(Tag.TWIN, Indices.range(0, rows.rows())),
                Splitter.RANDOM,
                folds,
                Recipe.DEFAULT.with(Map.of("max_class_rows", "0", "scaling", "none")),
                seed);
    }
}

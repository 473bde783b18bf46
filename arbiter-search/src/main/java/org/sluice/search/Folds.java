package org.sluice.search;

import java.lang.ref.SoftReference;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.sluice.core.InputException;
import org.sluice.core.Lazy;
import org.sluice.core.Names;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.Algorithm;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.prepare.Prepared;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;

/**
 * The validation folds of some training rows. A fold's preparation is fitted on that fold's own training part, once for
 * all candidates and learners, and validation rows are only transformed: no synthetic row reaches them.
 */
public final class Folds {
    public static final int MOST = 100;
    private static final double SHUFFLE_VALIDATION_SHARE = 0.25;

    private final Dataset rows;
    private final List<Split> splits;
    private final Preparation preparation;
    private final long seed;
    private final Map<Key, SoftReference<Lazy<PreparedFold>>> cache = new HashMap<>();

    private record Key(int fold, Map<String, String> changes, boolean benignOnly) {}

    /** One fold, ready for any learner. */
    static final class PreparedFold {
        private final Prepared prepared;
        private final Dataset validation;
        private final Map<CategoryEncoding, Split> byEncoding = new EnumMap<>(CategoryEncoding.class);

        private PreparedFold(Prepared prepared, Dataset validation) {
            this.prepared = prepared;
            this.validation = validation;
        }

        synchronized Split encoded(CategoryEncoding encoding) {
            return byEncoding.computeIfAbsent(
                    encoding,
                    e -> new Split(
                            prepared.trainingRows(e), prepared.transformer(e).apply(validation)));
        }
    }

    private Folds(Dataset rows, List<Split> splits, Preparation preparation, long seed) {
        rows.requireTrainable();
        if (splits.stream()
                .anyMatch(split -> split.train().rows() == 0 || split.test().rows() == 0)) {
            throw new InputException(
                    rows.rows() + " training rows are too few for " + splits.size() + " folds. Lower --folds.");
        }
        this.rows = rows;
        this.splits = splits;
        this.preparation = preparation;
        this.seed = seed;
    }

    /** Stratified k-fold cross-validation of raw training rows. */
    public static Folds kFold(Dataset train, Splitter splitter, int count, Preparation preparation, long seed) {
        return of(train, splits(train, splitter, count, false, seed), preparation, seed);
    }

    /** Any splits of the raw training rows. */
    public static Folds of(Dataset train, List<Split> splits, Preparation preparation, long seed) {
        return new Folds(train, splits, preparation, seed);
    }

    /** The splits of {@link #kFold}, or if {@code shuffled}, independent ones that each validate on a quarter of the rows. */
    public static List<Split> splits(Dataset train, Splitter splitter, int count, boolean shuffled, long seed) {
        return shuffled
                ? IntStream.range(0, count)
                        .mapToObj(i -> splitter.holdOut(train, SHUFFLE_VALIDATION_SHARE, Seeds.derive(seed, i)))
                        .toList()
                : splitter.folds(train, count, seed);
    }

    public int count() {
        return splits.size();
    }

    /** About how many values a fold trains on. */
    public long cells() {
        return (long) rows.rows() * rows.width();
    }

    /** Says which classes some folds cannot score, if any. */
    Optional<String> smallClassNote() {
        int[] sizes = rows.classCounts();
        List<int[]> validated =
                splits.stream().map(split -> split.test().classCounts()).toList();
        Map<String, Integer> small = new LinkedHashMap<>();
        IntStream.range(0, sizes.length)
                .filter(label -> sizes[label] > 0 && validated.stream().anyMatch(counts -> counts[label] == 0))
                .forEach(label -> small.put(rows.classes().get(label), sizes[label]));
        return small.isEmpty()
                ? Optional.empty()
                : Optional.of("Some search folds have no validation row of these classes, and are scored without them: "
                        + Names.counted(small) + ".");
    }

    Set<String> trainingClasses(int fold) {
        return splits.get(fold).train().classSizes().keySet();
    }

    /** A fold's prepared training and validation rows, with some of the preparation's settings changed. */
    public Split prepared(int fold, Map<String, String> changes, CategoryEncoding encoding) {
        return cached(new Key(fold, changes, false), UnaryOperator.identity())
                .get()
                .encoded(encoding);
    }

    /** The same, prepared on the rows that this learner may learn from. */
    public Split prepared(int fold, Map<String, String> changes, Learner learner) {
        Algorithm algorithm = learner.algorithm();
        return cached(new Key(fold, changes, algorithm.learnsFromBenignRowsOnly()), learner::rowsToLearn)
                .get()
                .encoded(algorithm.categoryEncoding());
    }

    /** Soft references, since a search over preparation settings may make more folds than fit in memory. */
    private synchronized Lazy<PreparedFold> cached(Key key, UnaryOperator<Dataset> rowsToLearn) {
        SoftReference<Lazy<PreparedFold>> reference = cache.get(key);
        Lazy<PreparedFold> fold = reference == null ? null : reference.get();
        if (fold == null) {
            Split split = splits.get(key.fold);
            FitContext context = FitContext.of(Seeds.derive(Seeds.derive(seed, Preparation.NAME), key.fold));
            fold = new Lazy<>(() -> new PreparedFold(
                    preparation.with(key.changes).fit(rowsToLearn.apply(split.train()), context), split.test()));
            cache.put(key, new SoftReference<>(fold));
        }
        return fold;
    }
}

package org.sluice.cascade.canid;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import org.sluice.cascade.filter.Examples;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.cascade.filter.TiledRows;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;

/**
 * The filters that compete at one node. The paper trains one for every class, on every row. Here each class brings its
 * {@link HardRows} from the nodes above: they say which classes are worth a new filter, and which rows it needs.
 */
final class Candidates {
    /** A class's first filter only finds its hard rows. The second shows what it can do. */
    private static final int FIRST_FILTERS = 2;

    /**
     * How filters are trained and compared.
     *
     * @param normalised judges a filter by errors / min(positives, negatives), where the paper counts errors alone
     * @param atOnce how many classes get a new filter at a time
     * @param sampleRows about the most rows that a filter learns from
     */
    record Rules(FilterLearning filters, boolean normalised, int atOnce, int sampleRows) {}

    /** A class's filter, and its output on each of the node's rows. */
    record Candidate(int label, FilterNetwork filter, float[] outputs) {}

    private final Dataset train;
    private final Rules rules;
    private final int[] rows;
    private final int[] counts;
    private final HardRows[] hardRows;
    private final BitSet here = new BitSet();
    private final TiledRows tiled;
    private final Examples everyRow;

    /** Updates {@code hardRows}, which has an entry for each class. */
    Candidates(Dataset train, Rules rules, int[] rows, HardRows[] hardRows) {
        this.train = train;
        this.rules = rules;
        this.rows = rows;
        this.hardRows = hardRows;
        counts = train.select(rows).classCounts();
        Arrays.stream(rows).forEach(here::set);
        tiled = new TiledRows(train, rows);
        everyRow = new Examples(train, rows, 0, position -> 1);
    }

    /** The best of the most promising classes, or of the next ones if none of those beats the constant answer. */
    Optional<Candidate> best(long seed) {
        int[] ranked = mostPromisingFirst(seed);
        Optional<Candidate> best = Optional.empty();
        for (long from = 0; from < ranked.length && best.isEmpty(); from += rules.atOnce) {
            int[] few = Arrays.stream(ranked)
                    .skip(from)
                    .limit(rules.atOnce)
                    .sorted()
                    .toArray();
            best = Parallel.map(few.length, i -> learn(few[i], seed)).stream()
                    .filter(candidate -> errors(candidate.label) < constantErrors(candidate.label))
                    .min(Comparator.comparingDouble(candidate -> badness(candidate.label)));
        }
        return best;
    }

    /** The classes here, by how their last filter does on these rows. */
    private int[] mostPromisingFirst(long seed) {
        int[] classes = Indices.where(counts.length, label -> counts[label] > 0);
        if (classes.length > rules.atOnce || rows.length > rules.sampleRows) {
            int[] untried = Arrays.stream(classes)
                    .filter(label -> !hardRows[label].known())
                    .toArray();
            Parallel.forEach(untried.length, i -> {
                for (int filter = 0; filter < FIRST_FILTERS; filter++) {
                    learn(untried[i], Seeds.derive(seed, "first " + filter));
                }
            });
        }
        double[] badness = Arrays.stream(classes).mapToDouble(this::badness).toArray();
        return Arrays.stream(Indices.sortedBy(classes.length, i -> badness[i]))
                .map(i -> classes[i])
                .toArray();
    }

    private Candidate learn(int label, long nodeSeed) {
        long seed = Seeds.derive(nodeSeed, label);
        Examples examples = rows.length <= rules.sampleRows
                ? everyRow.withPositive(label)
                : hardRows[label].sample(train, rows, rules.sampleRows, Seeds.derive(seed, "sample"));
        FilterNetwork filter = rules.filters.learn(examples, examples.rows().length / (double) rows.length, seed);
        float[] outputs = filter.outputs(tiled);
        hardRows[label] = hardRows[label].after(train, rows, outputs);
        return new Candidate(label, filter, outputs);
    }

    private double badness(int label) {
        return errors(label) / (rules.normalised ? (double) constantErrors(label) : 1);
    }

    private int errors(int label) {
        return hardRows[label].errorsAmong(here);
    }

    private int constantErrors(int label) {
        return Math.min(counts[label], rows.length - counts[label]);
    }
}

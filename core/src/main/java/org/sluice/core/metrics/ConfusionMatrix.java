package org.sluice.core.metrics;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Counts of true and predicted classes.
 *
 * @param counts {@code counts[truth][prediction]}
 * @param benign the label of the class that is no attack, or -1
 */
public record ConfusionMatrix(List<String> classes, long[][] counts, int benign) {

    public long total() {
        return labels().mapToLong(this::support).sum();
    }

    /** The rows that truly belong to a class. */
    public long support(int label) {
        long rows = 0;
        for (long count : counts[label]) {
            rows += count;
        }
        return rows;
    }

    /** The rows predicted as a class. */
    public long predicted(int label) {
        long rows = 0;
        for (long[] truth : counts) {
            rows += truth[label];
        }
        return rows;
    }

    public double recall(int label) {
        return ratioOrZero(counts[label][label], support(label));
    }

    public double precision(int label) {
        return ratioOrZero(counts[label][label], predicted(label));
    }

    public double f1(int label) {
        return ratioOrZero(2 * counts[label][label], support(label) + predicted(label));
    }

    public IntStream labels() {
        return IntStream.range(0, classes.size());
    }

    /** The classes that have rows. */
    public IntStream present() {
        return labels().filter(label -> support(label) > 0);
    }

    /** The classes that have rows or are predicted. */
    public IntStream presentOrPredicted() {
        return labels().filter(label -> support(label) + predicted(label) > 0);
    }

    /** The counts of the rows whose true class passes the test. */
    public ConfusionMatrix restrictedTo(Predicate<String> trueClass) {
        long[][] kept = labels().mapToObj(
                        label -> trueClass.test(classes.get(label)) ? counts[label] : new long[classes.size()])
                .toArray(long[][]::new);
        return new ConfusionMatrix(classes, kept, benign);
    }

    private static double ratioOrZero(long part, long whole) {
        return whole == 0 ? 0 : part / (double) whole;
    }
}

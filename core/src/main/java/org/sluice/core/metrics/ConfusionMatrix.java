package org.sluice.core.metrics;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.sluice.core.data.Schema;

/**
 * Counts of true and predicted classes.
 *
 * @param classes the name that each label stands for
 * @param counts {@code counts[truth][prediction]}
 * @param benign the label of the class that is no attack, or -1
 */
public record ConfusionMatrix(List<String> classes, long[][] counts, int benign) {

    /** A matrix of benign against attack with these rates. */
    static ConfusionMatrix ofRates(double falseAlarms, double misses) {
        long all = 1L << 50;
        long flagged = Math.round(falseAlarms * all);
        long missed = Math.round(misses * all);
        return new ConfusionMatrix(
                List.of("benign", "attack"), new long[][] {{all - flagged, flagged}, {missed, all - missed}}, 0);
    }

    /** {@return the number of rows} */
    public long total() {
        return labels().mapToLong(this::support).sum();
    }

    /**
     * {@return the rows that truly belong to a class}
     * @param label the class's index
     */
    public long support(int label) {
        long rows = 0;
        for (long count : counts[label]) {
            rows += count;
        }
        return rows;
    }

    /**
     * {@return the rows predicted as a class}
     * @param label the class's index
     */
    public long predicted(int label) {
        long rows = 0;
        for (long[] truth : counts) {
            rows += truth[label];
        }
        return rows;
    }

    /**
     * {@return the share of a class's rows that were predicted as it; 0 if it has none}
     * @param label the class's index
     */
    public double recall(int label) {
        return ratioOrZero(counts[label][label], support(label));
    }

    /**
     * {@return the share of the rows predicted as a class that belong to it; 0 if there are none}
     * @param label the class's index
     */
    public double precision(int label) {
        return ratioOrZero(counts[label][label], predicted(label));
    }

    /**
     * {@return the harmonic mean of a class's precision and recall}
     * @param label the class's index
     */
    public double f1(int label) {
        return ratioOrZero(2 * counts[label][label], support(label) + predicted(label));
    }

    /** {@return the index of every class} */
    public IntStream labels() {
        return IntStream.range(0, classes.size());
    }

    /** {@return the classes that have rows} */
    public IntStream present() {
        return labels().filter(label -> support(label) > 0);
    }

    /** {@return the classes that have rows or are predicted} */
    public IntStream presentOrPredicted() {
        return labels().filter(label -> support(label) + predicted(label) > 0);
    }

    /** The same without the answer {@value Schema#UNKNOWN}, which is no class and would only add a 0 to a mean. */
    IntStream averaged() {
        return presentOrPredicted()
                .filter(label -> support(label) > 0 || !classes.get(label).equals(Schema.UNKNOWN));
    }

    /**
     * {@return the counts of the rows whose true class passes the test}
     * @param trueClass tests a class's name
     */
    public ConfusionMatrix restrictedTo(Predicate<String> trueClass) {
        long[][] kept = labels().mapToObj(
                        label -> trueClass.test(classes.get(label)) ? counts[label] : new long[classes.size()])
                .toArray(long[][]::new);
        return new ConfusionMatrix(classes, kept, benign);
    }

    long hits() {
        return labels().mapToLong(label -> counts[label][label]).sum();
    }

    double falseAlarmRate() {
        return benign < 0 ? Double.NaN : (support(benign) - counts[benign][benign]) / (double) support(benign);
    }

    double missRate() {
        return benign < 0
                ? Double.NaN
                : (predicted(benign) - counts[benign][benign]) / (double) (total() - support(benign));
    }

    /** Gorodkin's form of Matthews' correlation; 0 if the rows or the answers are all of one class. */
    double correlation() {
        double all = (double) total();
        double agreement = hits() * all;
        double truthSpread = all * all;
        double answerSpread = all * all;
        for (int label = 0; label < counts.length; label++) {
            double rows = (double) support(label);
            double answers = (double) predicted(label);
            agreement -= rows * answers;
            truthSpread -= rows * rows;
            answerSpread -= answers * answers;
        }
        return truthSpread * answerSpread == 0 ? 0 : agreement / Math.sqrt(truthSpread * answerSpread);
    }

    ConfusionMatrix minus(ConfusionMatrix part) {
        return new ConfusionMatrix(
                classes,
                labels().mapToObj(truth -> labels().mapToLong(
                                        answer -> counts[truth][answer] - part.counts[truth][answer])
                                .toArray())
                        .toArray(long[][]::new),
                benign);
    }

    private static double ratioOrZero(long part, long whole) {
        return whole == 0 ? 0 : part / (double) whole;
    }
}

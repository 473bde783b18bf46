package org.sluice.experiments.study;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Tag;
import org.sluice.core.split.Split;

/** Says where a split leaves a class on one side only, and how far test files repeat the training rows. */
final class SplitNotes {
    private SplitNotes() {}

    static void report(Split split, Monitor monitor) {
        Map<String, Integer> train = classSizes(split.train());
        Map<String, Integer> test = classSizes(split.test());
        onlyIn(train, test)
                .ifPresent(classes ->
                        monitor.note("These classes have training rows only, and are not scored: " + classes + "."));
        onlyIn(test, train)
                .ifPresent(classes ->
                        monitor.note("These classes have test rows only, and score a recall of 0: " + classes + "."));
        int[] inTraining = split.test().tag(Tag.IN_TRAINING);
        if (inTraining != null) {
            int overlap = Arrays.stream(inTraining).sum();
            monitor.note(String.format(
                    Locale.ROOT,
                    "%,d of %,d test rows (%.1f%%) also occur in the training files.",
                    overlap,
                    inTraining.length,
                    100.0 * overlap / inTraining.length));
        }
    }

    /** The number of rows of each class that has any. */
    static Map<String, Integer> classSizes(Dataset rows) {
        int[] counts = rows.classCounts();
        Map<String, Integer> sizes = new TreeMap<>();
        IntStream.range(0, counts.length)
                .filter(label -> counts[label] > 0)
                .forEach(label -> sizes.put(rows.classes().get(label), counts[label]));
        return sizes;
    }

    private static Optional<String> onlyIn(Map<String, Integer> side, Map<String, Integer> other) {
        return side.entrySet().stream()
                .filter(size -> !other.containsKey(size.getKey()))
                .map(size -> size.getKey() + " (" + size.getValue() + ")")
                .reduce((a, b) -> a + ", " + b);
    }
}

package org.sluice.pipelines.inspect;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Tag;

/**
 * How test files relate to the training files.
 *
 * @param rowsInTraining the test rows whose features also occur in training
 * @param unseenClasses the test classes that training lacks
 */
public record Overlap(long rows, long rowsInTraining, Map<String, Long> classes, List<String> unseenClasses) {
    /** {@code classes} counts the rows of {@code test}. */
    public static Overlap of(Dataset training, Dataset test, Map<String, Long> classes) {
        int[] marks = test.tag(Tag.IN_TRAINING);
        if (marks == null) {
            throw new IllegalArgumentException("Test flows must come from readTest");
        }
        return new Overlap(
                test.rows(),
                Arrays.stream(marks).asLongStream().sum(),
                classes,
                test.classes().stream()
                        .filter(name -> !training.classes().contains(name))
                        .toList());
    }
}

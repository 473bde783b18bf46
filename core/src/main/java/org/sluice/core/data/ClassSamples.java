package org.sluice.core.data;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.sluice.core.Seeds;

/** Random samples that are drawn class by class. */
public final class ClassSamples {
    private ClassSamples() {}

    /**
     * A view of up to {@code rowsForSize(size of the class)} rows of each class, in their old order. Each class is seeded
     * by its name, so other classes have no effect on its sample.
     */
    public static Dataset draw(Dataset data, IntUnaryOperator rowsForSize, long seed) {
        int[][] members = data.rowsByClass();
        return data.select(IntStream.range(0, members.length)
                .flatMap(label -> Arrays.stream(Seeds.sample(
                        members[label],
                        rowsForSize.applyAsInt(members[label].length),
                        new SplittableRandom(Seeds.derive(seed, data.classes().get(label))))))
                .sorted()
                .toArray());
    }
}

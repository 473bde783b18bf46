package org.sluice.baselines;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;

/** Small seeded datasets. */
public final class Samples {
    private Samples() {}

    /** Overlapping classes of falling size. Odd features take few values, so they are full of ties. */
    public static Dataset noisy(int rows, int width, int classes, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] labels = new int[rows];
        Arrays.setAll(labels, row -> row < classes ? row : Math.min(random.nextInt(classes), random.nextInt(classes)));
        float[][] columns = new float[width][rows];
        for (int feature = 0; feature < width; feature++) {
            for (int row = 0; row < rows; row++) {
                double value = (feature % classes == labels[row] ? 0.6 : 0.4) + 0.15 * random.nextGaussian();
                columns[feature][row] = (float) (feature % 2 == 0 ? value : Math.rint(value * 10) / 10);
            }
        }
        return of(columns, labels);
    }

    public static Dataset of(float[][] columns, int... labels) {
        List<Feature> features = IntStream.range(0, columns.length)
                .mapToObj(i -> Feature.number("x" + i))
                .toList();
        List<String> classes = IntStream.rangeClosed(
                        0, Arrays.stream(labels).max().orElse(0))
                .mapToObj(i -> "class" + (char) ('a' + i))
                .toList();
        return Dataset.of(Schema.of(features, classes), columns, labels);
    }
}

package org.sluice.experiments;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;

/** Small prepared datasets with a known answer: each class is a cloud around its own centre in [0, 1]. */
public final class Blobs {
    private Blobs() {}

    public static Dataset of(int width, long seed, int... classSizes) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] labels = IntStream.range(0, classSizes.length)
                .flatMap(c -> IntStream.generate(() -> c).limit(classSizes[c]))
                .toArray();
        Seeds.shuffleFront(labels, labels.length, random);
        float[][] columns = new float[width][labels.length];
        for (int feature = 0; feature < width; feature++) {
            for (int row = 0; row < labels.length; row++) {
                double centre = feature % classSizes.length == labels[row] ? 0.7 : 0.3;
                columns[feature][row] = (float) Math.max(0, Math.min(1, centre + 0.1 * random.nextGaussian()));
            }
        }
        List<Feature> features =
                IntStream.range(0, width).mapToObj(i -> Feature.number("x" + i)).toList();
        List<String> classes =
                IntStream.range(0, classSizes.length).mapToObj(i -> "class" + i).toList();
        return Dataset.of(new Schema(features, classes, "class0", Map.of()), columns, labels);
    }
}

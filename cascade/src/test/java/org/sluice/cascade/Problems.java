package org.sluice.cascade;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;
import org.sluice.core.learn.Model;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Tally;

/** Small problems with a known answer. */
public final class Problems {
    private Problems() {}

    /** Uniform rows in [0, 1], labelled by a rule. Class 0 is benign. */
    public static Dataset of(
            int rows, int width, int classes, long seed, java.util.function.ToIntFunction<float[]> rule) {
        SplittableRandom random = new SplittableRandom(seed);
        float[][] columns = new float[width][rows];
        int[] labels = new int[rows];
        float[] values = new float[width];
        for (int row = 0; row < rows; row++) {
            for (int feature = 0; feature < width; feature++) {
                values[feature] = (float) random.nextDouble();
                columns[feature][row] = values[feature];
            }
            labels[row] = rule.applyAsInt(values);
        }
        return Dataset.of(
                new Schema(
                        IntStream.range(0, width)
                                .mapToObj(i -> Feature.number("x" + i))
                                .toList(),
                        IntStream.range(0, classes).mapToObj(i -> "class" + i).toList(),
                        "class0",
                        Map.of()),
                columns,
                labels);
    }

    /** Two large classes that no line separates, and a third in a corner that holds one row in a hundred. */
    public static Dataset withRareCorner(int rows, long seed) {
        return of(rows, 6, 3, seed, x -> x[2] > 0.9 && x[3] > 0.9 ? 2 : Math.abs(x[0] - x[1]) < 0.3 ? 1 : 0);
    }

    public static ConfusionMatrix score(Model model, Dataset test) {
        return new Tally(test.schema(), model.classes())
                .add(test.labels(), model.probabilities(test).mostProbable(), row -> 1)
                .matrix();
    }
}

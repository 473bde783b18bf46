package org.sluice.pipelines.select;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;

/**
 * All that the univariate scores need to know of one column.
 *
 * @param sizes the rows of each class
 * @param sums the column's sum in each class
 * @param variation its sum of squared distances from its mean
 */
record ClassSums(int[] sizes, double[] sums, double variation) {
    /** A feature's best score. A category's codes have no order, so it is scored as a 0/1 column for each value. */
    static double best(List<ClassSums> columns, ToDoubleFunction<ClassSums> score) {
        return columns.stream()
                .mapToDouble(score)
                .filter(value -> !Double.isNaN(value))
                .max()
                .orElse(0);
    }

    /** For each feature: one for a number, and one for each value of a category. */
    static List<List<ClassSums>> of(Dataset train) {
        train.requireTrainable();
        train.requireFinite();
        int[] sizes = train.classCounts();
        int[] labels = train.labels();
        return Parallel.map(train.width(), j -> {
            int levels = train.features().get(j).levels().size();
            return levels == 0
                    ? List.of(ofNumber(train.column(j), labels, sizes))
                    : ofCategory(train.column(j), levels, labels, sizes);
        });
    }

    double anovaF() {
        double mean = total() / rows();
        double between = 0;
        int classes = 0;
        for (int label = 0; label < sizes.length; label++) {
            if (sizes[label] > 0) {
                double offset = sums[label] / sizes[label] - mean;
                between += sizes[label] * offset * offset;
                classes++;
            }
        }
        return variation == 0 ? 0 : between / (classes - 1) / (Math.max(0, variation - between) / (rows() - classes));
    }

    double chiSquared() {
        double mean = total() / rows();
        double statistic = 0;
        for (int label = 0; label < sizes.length; label++) {
            if (sizes[label] > 0) {
                double expected = mean * sizes[label];
                statistic += (sums[label] - expected) * (sums[label] - expected) / expected;
            }
        }
        return statistic;
    }

    /** The same column for two classes: this one, and all the others. */
    ClassSums againstRest(int label) {
        return new ClassSums(
                new int[] {sizes[label], rows() - sizes[label]},
                new double[] {sums[label], total() - sums[label]},
                variation);
    }

    private int rows() {
        return Arrays.stream(sizes).sum();
    }

    private double total() {
        return Arrays.stream(sums).sum();
    }

    private static ClassSums ofNumber(float[] values, int[] labels, int[] sizes) {
        double[] sums = new double[sizes.length];
        for (int row = 0; row < values.length; row++) {
            sums[labels[row]] += values[row];
        }
        double mean = Arrays.stream(sums).sum() / values.length;
        double variation = 0;
        for (float value : values) {
            variation += (value - mean) * (value - mean);
        }
        return new ClassSums(sizes, sums, variation);
    }

    private static List<ClassSums> ofCategory(float[] codes, int levels, int[] labels, int[] sizes) {
        double[][] counts = new double[levels][sizes.length];
        for (int row = 0; row < codes.length; row++) {
            counts[(int) codes[row]][labels[row]]++;
        }
        return Arrays.stream(counts)
                .map(sums -> {
                    double ones = Arrays.stream(sums).sum();
                    return new ClassSums(sizes, sums, ones * (1 - ones / codes.length));
                })
                .toList();
    }
}

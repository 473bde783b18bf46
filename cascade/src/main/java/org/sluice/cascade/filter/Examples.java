package org.sluice.cascade.filter;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.Probabilities;

/**
 * A two-class problem: rows of a dataset, each with a sign y = ±1 and a cost. Arrays are padded to whole vectors with
 * rows that cost nothing.
 */
public final class Examples {
    private final Dataset source;
    private final int[] rows;
    private final float[] signs;
    private final float[] costs;
    private final float[] @Nullable [] columns;

    /** Rows of a dense dataset; those of class {@code positive} get y = +1. Costs are scaled to a mean of 1. */
    public Examples(Dataset source, int[] rows, int positive, IntToDoubleFunction costAtPosition) {
        this(source, rows, positive, padded(rows.length, costAtPosition), new float[source.width()][]);
    }

    private Examples(Dataset source, int[] rows, int positive, float[] costs, float[] @Nullable [] columns) {
        this.source = source;
        this.rows = rows;
        this.costs = costs;
        this.columns = columns;
        int[] labels = source.labels();
        signs = new float[costs.length];
        for (int i = 0; i < rows.length; i++) {
            signs[i] = labels[rows[i]] == positive ? 1 : -1;
        }
    }

    /** The same rows and costs with another positive class. The two share their columns. */
    public Examples withPositive(int positive) {
        return new Examples(source, rows, positive, costs, columns);
    }

    int size() {
        return rows.length;
    }

    public int width() {
        return columns.length;
    }

    public Dataset source() {
        return source;
    }

    /** Each example's index in the source. */
    public int[] rows() {
        return rows;
    }

    public float[] signs() {
        return signs;
    }

    float[] costs() {
        return costs;
    }

    /** One feature's values. Copied on first use, since a network looks at few features. */
    float[] column(int feature) {
        synchronized (columns) {
            float[] column = columns[feature];
            if (column == null) {
                float[] all = source.column(feature);
                column = new float[costs.length];
                for (int i = 0; i < rows.length; i++) {
                    column[i] = all[rows[i]];
                }
                columns[feature] = column;
            }
            return column;
        }
    }

    /** A feature's mean, by cost. */
    public double mean(int feature) {
        return FilterKernel.dot(column(feature), costs) / size();
    }

    /** The problem as any learner takes it: label 1 for y = +1, and costs as weights. */
    public Dataset dataset() {
        int[] labels = IntStream.range(0, size()).map(i -> signs[i] > 0 ? 1 : 0).toArray();
        return source.select(rows)
                .withLabels(Probabilities.TWO_CLASSES, labels)
                .withWeights(Arrays.copyOf(costs, size()));
    }

    private static float[] padded(int size, IntToDoubleFunction cost) {
        double total = 0;
        for (int i = 0; i < size; i++) {
            total += cost.applyAsDouble(i);
        }
        float[] costs = new float[FilterKernel.padded(size)];
        for (int i = 0; i < size; i++) {
            costs[i] = (float) (cost.applyAsDouble(i) * size / total);
        }
        return costs;
    }
}

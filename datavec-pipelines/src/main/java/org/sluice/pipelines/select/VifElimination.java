package org.sluice.pipelines.select;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.sluice.core.data.Dataset;

/**
 * Drops the number with the highest variance inflation factor until all are at most {@code most}. Categories stay.
 *
 * <p>The factors are the diagonal of the inverse correlation matrix, so the rows are passed over once and no regression
 * is run. A feature that earlier ones determine has an infinite factor, and goes first.
 *
 * @param most the highest factor that may stay
 */
public record VifElimination(double most) implements Selector {
    /** A smaller share of unexplained variance is rounding error. */
    private static final double DETERMINED = 1e-10;

    /**
     * {@return each number feature's factor, as statsmodels gives it with an intercept; infinite where earlier ones
     * determine it}
     * @param train the training rows
     */
    public static double[] factors(Dataset train) {
        double[][] matrix = Correlations.of(train).matrix();
        BitSet determined = invert(matrix);
        return IntStream.range(0, matrix.length)
                .mapToDouble(i -> determined.get(i) ? Double.POSITIVE_INFINITY : -matrix[i][i])
                .toArray();
    }

    @Override
    public int[] select(Dataset train) {
        Correlations correlations = Correlations.of(train);
        double[][] matrix = correlations.matrix();
        BitSet dropped = invert(matrix);
        if (dropped.cardinality() == train.width()) {
            dropped.clear(0);
        }
        while (dropped.cardinality() < matrix.length - 1) {
            int worst = -1;
            for (int i = 0; i < matrix.length; i++) {
                // Of two factors that are equal but for rounding, the later feature goes.
                if (!dropped.get(i) && (worst < 0 || -matrix[i][i] >= -matrix[worst][worst] * (1 - 1e-9))) {
                    worst = i;
                }
            }
            if (-matrix[worst][worst] <= most) {
                break;
            }
            sweep(matrix, worst);
            dropped.set(worst);
        }
        return correlations.without(dropped, train.width());
    }

    /** Leaves minus the inverse in the rows and columns of the independent features, and returns the others. */
    private static BitSet invert(double[][] matrix) {
        BitSet determined = new BitSet();
        for (int i = 0; i < matrix.length; i++) {
            if (matrix[i][i] < DETERMINED) {
                determined.set(i);
            } else {
                sweep(matrix, i);
            }
        }
        return determined;
    }

    /** Goodnight's sweep operator: adds a feature to the inverse or, if it is in, takes it out. */
    private static void sweep(double[][] matrix, int feature) {
        double[] own = matrix[feature].clone();
        double pivot = own[feature];
        for (int a = 0; a < matrix.length; a++) {
            double factor = own[a] / pivot;
            for (int b = 0; b < matrix.length; b++) {
                matrix[a][b] -= factor * own[b];
            }
        }
        for (int a = 0; a < matrix.length; a++) {
            matrix[a][feature] = own[a] / pivot;
            matrix[feature][a] = own[a] / pivot;
        }
        matrix[feature][feature] = -1 / pivot;
    }
}

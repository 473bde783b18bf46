package org.sluice.pipelines.select;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.sluice.core.InputException;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;

/**
 * Pearson's correlations between a dataset's number features.
 *
 * @param features the feature that each row and column of the matrix stands for
 * @param matrix zero throughout for a constant feature
 */
record Correlations(int[] features, double[][] matrix) {
    private static final int MOST_FEATURES = 2_000;
    private static final int BLOCK_ROWS = 512;
    /** Fixed, so that the order of the sums does not depend on the threads. */
    private static final int STRIPES = 8;

    static Correlations of(Dataset train) {
        train.requireTrainable();
        train.requireFinite();
        int[] features = train.schema().numberColumns();
        int width = features.length;
        if (width > MOST_FEATURES) {
            throw new InputException("The correlation and VIF filters take at most " + MOST_FEATURES + " features, not "
                    + width + ". Set prepare.features to choose that many first.");
        }
        List<float[]> columns = Parallel.map(width, i -> train.column(features[i]));
        List<Double> means = Parallel.map(width, i -> mean(columns.get(i)));
        List<double[][]> stripes = Parallel.map(STRIPES, stripe -> products(columns, means, train.rows(), stripe));
        double[][] matrix = new double[width][width];
        for (int a = 0; a < width; a++) {
            for (int b = 0; b <= a; b++) {
                for (double[][] stripe : stripes) {
                    matrix[a][b] += stripe[a][b];
                }
            }
        }
        double[] norms = IntStream.range(0, width)
                .mapToDouble(a -> Math.sqrt(matrix[a][a]))
                .toArray();
        for (int a = 0; a < width; a++) {
            for (int b = 0; b <= a; b++) {
                matrix[a][b] = norms[a] > 0 && norms[b] > 0 ? matrix[a][b] / norms[a] / norms[b] : 0;
                matrix[b][a] = matrix[a][b];
            }
        }
        return new Correlations(features, matrix);
    }

    /** All of the dataset's features but those whose rows of the matrix are {@code dropped}. */
    int[] without(BitSet dropped, int width) {
        BitSet kept = new BitSet();
        kept.set(0, width);
        dropped.stream().forEach(i -> kept.clear(features[i]));
        return kept.stream().toArray();
    }

    private static double mean(float[] values) {
        double sum = 0;
        for (float value : values) {
            sum += (double) value - values[0];
        }
        return values[0] + sum / values.length;
    }

    /** The lower triangle of the centred columns' products, over one stripe's blocks of rows. */
    private static double[][] products(List<float[]> columns, List<Double> means, int rows, int stripe) {
        int width = columns.size();
        double[][] sums = new double[width][];
        Arrays.setAll(sums, a -> new double[a + 1]);
        double[][] block = new double[width][BLOCK_ROWS];
        for (long from = (long) stripe * BLOCK_ROWS; from < rows; from += STRIPES * BLOCK_ROWS) {
            int count = (int) Math.min(BLOCK_ROWS, rows - from);
            for (int a = 0; a < width; a++) {
                float[] column = columns.get(a);
                double mean = means.get(a);
                for (int row = 0; row < count; row++) {
                    block[a][row] = column[(int) from + row] - mean;
                }
                Arrays.fill(block[a], count, BLOCK_ROWS, 0);
                for (int b = 0; b <= a; b++) {
                    sums[a][b] += dot(block[a], block[b]);
                }
            }
        }
        return sums;
    }

    /** Four sums at once, since each addition waits for the one before. */
    private static double dot(double[] a, double[] b) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        for (int i = 0; i < BLOCK_ROWS; i += 4) {
            first += a[i] * b[i];
            second += a[i + 1] * b[i + 1];
            third += a[i + 2] * b[i + 2];
            fourth += a[i + 3] * b[i + 3];
        }
        return first + second + third + fourth;
    }
}

package org.sluice.baselines.qda;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sluice.core.Parallel;

/**
 * The weighted mean and covariance of some rows.
 *
 * @param covariance its lower triangle; exactly 0 for a feature that does not vary
 */
record MeanAndCovariance(double weight, float[] mean, double[][] covariance) {
    private static final int BLOCK_ROWS = 64;
    private static final int PART_ROWS = 4096;
    private static final int MOST_PARTS = 8;

    /** Small groups are summed side by side; a large one is cut into parts that are. */
    static List<MeanAndCovariance> ofEach(float[][] columns, int[][] groups, float[] weights) {
        List<Optional<MeanAndCovariance>> small = Parallel.map(
                groups.length,
                i -> groups[i].length <= PART_ROWS ? Optional.of(of(columns, groups[i], weights)) : Optional.empty());
        return IntStream.range(0, groups.length)
                .mapToObj(i -> small.get(i).orElseGet(() -> of(columns, groups[i], weights)))
                .toList();
    }

    static MeanAndCovariance of(float[][] columns, int[] rows, float[] weights) {
        int width = columns.length;
        int stride = ProductKernel.padded(width + 1);
        int parts = Math.min(MOST_PARTS, (rows.length + PART_ROWS - 1) / PART_ROWS);
        int size = (rows.length + parts - 1) / parts;
        List<double[]> partSums = Parallel.map(
                parts, part -> products(columns, rows, part * size, Math.min(rows.length, (part + 1) * size), weights));
        double[] sums = partSums.getFirst();
        for (double[] part : partSums.subList(1, parts)) {
            Arrays.setAll(sums, cell -> sums[cell] + part[cell]);
        }
        int firstMoments = width * stride;
        double weight = Math.max(Double.MIN_NORMAL, sums[firstMoments + width]);
        float[] mean = new float[width];
        double[][] covariance = new double[width][];
        for (int i = 0; i < width; i++) {
            double shift = sums[firstMoments + i] / weight;
            mean[i] = (float) (columns[i][rows[0]] + shift);
            covariance[i] = new double[i + 1];
            for (int j = 0; j <= i; j++) {
                covariance[i][j] = (sums[i * stride + j] - shift * sums[firstMoments + j]) / weight;
            }
        }
        return new MeanAndCovariance(weight, mean, covariance);
    }

    /** Sums the outer products of [x - x0, 1]. Measuring from the first row x0 keeps cancellation small. */
    private static double[] products(float[][] columns, int[] rows, int from, int to, float[] weights) {
        int stride = ProductKernel.padded(columns.length + 1);
        double[] sums = new double[stride * stride];
        double[] block = new double[BLOCK_ROWS * stride];
        double[] roots = new double[BLOCK_ROWS];
        for (int start = from; start < to; start += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, to - start);
            for (int i = 0; i < count; i++) {
                roots[i] = Math.sqrt(weights[rows[start + i]]);
                block[i * stride + columns.length] = roots[i];
            }
            for (int feature = 0; feature < columns.length; feature++) {
                float[] column = columns[feature];
                double origin = column[rows[0]];
                for (int i = 0; i < count; i++) {
                    block[i * stride + feature] = (column[rows[start + i]] - origin) * roots[i];
                }
            }
            ProductKernel.addOuterProducts(block, count, stride, sums);
        }
        return sums;
    }

    double meanVariance() {
        return IntStream.range(0, mean.length)
                        .mapToDouble(i -> covariance[i][i])
                        .sum()
                / mean.length;
    }
}

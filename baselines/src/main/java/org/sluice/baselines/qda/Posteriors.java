package org.sluice.baselines.qda;

import java.util.ArrayList;
import java.util.List;
import org.sluice.baselines.math.MatrixKernel;
import org.sluice.baselines.math.Scores;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;

/** Class probabilities under several values of {@code reg}, from one projection of the rows for each class. */
final class Posteriors {
    private static final int BLOCK = 64;

    private final List<Gaussian> gaussians;
    private final int regs;
    /** For each class, the inverse variances by reg and axis. */
    private final List<MatrixKernel.Left> precisions = new ArrayList<>();

    private final float[][] logPeaks;

    /** Takes a row's probabilities under one reg, which start at {@code at}. Called from several threads. */
    @FunctionalInterface
    interface Sink {
        void accept(int reg, int row, float[] values, int at);
    }

    Posteriors(List<Gaussian> gaussians, double[] regValues) {
        this.gaussians = gaussians;
        regs = regValues.length;
        logPeaks = new float[gaussians.size()][regs];
        for (int label = 0; label < gaussians.size(); label++) {
            Gaussian gaussian = gaussians.get(label);
            int axes = gaussian.variances().length;
            float[] values = new float[regs * axes];
            for (int reg = 0; reg < regs; reg++) {
                double[] variances = gaussian.shrunk(regValues[reg]);
                logPeaks[label][reg] = (float) gaussian.logPeak(variances);
                for (int axis = 0; axis < axes; axis++) {
                    values[reg * axes + axis] = (float) Math.min(Float.MAX_VALUE, 1 / variances[axis]);
                }
            }
            precisions.add(new MatrixKernel.Left(values, regs, axes, axes, 1));
        }
    }

    void compute(Dataset rows, Sink sink) {
        int classes = gaussians.size();
        Parallel.forRanges(rows.rows(), 32 * BLOCK, (first, last) -> {
            Block block = new Block(rows.width());
            float[] distances = new float[regs * BLOCK];
            float[] scores = new float[regs * BLOCK * classes];
            for (int from = first; from < last; from += BLOCK) {
                int count = Math.min(BLOCK, last - from);
                block.load(rows, from, count);
                for (int label = 0; label < classes; label++) {
                    MatrixKernel.multiply(
                            precisions.get(label), block.squaredOffsets(gaussians.get(label)), distances, BLOCK);
                    score(label, distances, scores);
                }
                for (int reg = 0; reg < regs; reg++) {
                    for (int row = 0; row < count; row++) {
                        int at = (reg * BLOCK + row) * classes;
                        Scores.softmax(scores, at, classes);
                        sink.accept(reg, from + row, scores, at);
                    }
                }
            }
        });
    }

    private void score(int label, float[] distances, float[] scores) {
        int classes = gaussians.size();
        for (int reg = 0; reg < regs; reg++) {
            float logPeak = logPeaks[label][reg];
            for (int cell = reg * BLOCK; cell < (reg + 1) * BLOCK; cell++) {
                scores[cell * classes + label] = logPeak - distances[cell] / 2;
            }
        }
    }

    /** Some rows, feature after feature. */
    private static final class Block {
        private final float[] values;
        private final float[] centred;
        private final float[] squares;

        Block(int width) {
            values = new float[width * BLOCK];
            centred = new float[width * BLOCK];
            squares = new float[(width + 1) * BLOCK];
        }

        void load(Dataset rows, int from, int count) {
            for (int feature = 0; feature < rows.width(); feature++) {
                System.arraycopy(rows.column(feature), from, values, feature * BLOCK, count);
            }
        }

        /** The rows' squared offsets from the mean, in the order of {@link Gaussian#variances}. */
        float[] squaredOffsets(Gaussian gaussian) {
            int axes = gaussian.varying().length;
            OffsetKernel.centre(values, gaussian.mean(), gaussian.varying(), centred, squares, BLOCK);
            MatrixKernel.multiply(new MatrixKernel.Left(gaussian.axes(), axes, axes, axes, 1), centred, squares, BLOCK);
            OffsetKernel.square(squares, axes * BLOCK);
            return squares;
        }
    }
}

package org.sluice.baselines.fused;

import java.util.List;
import org.sluice.baselines.math.Scores;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;

/** Predicts with a plan and its parameters. Thread-safe. */
public final class FusedScoring {
    /** Above any sum of squared floats. */
    private static final double OVERFLOWED = 1e100;

    private final FusedPlan plan;
    private final List<Weights> weights;
    private final int blockRows;

    /** The parameters are in DL4J's order. */
    public FusedScoring(FusedPlan plan, float[] parameters) {
        this.plan = plan;
        weights = plan.weights(parameters, false);
        blockRows = Math.max(4, 128 / plan.input().steps() / 4 * 4);
    }

    /** Takes a row's outputs, which start at {@code at}. */
    private interface Outputs {
        void accept(int row, float[] values, int at);
    }

    public float[] probabilities(Dataset rows) {
        int classes = plan.output().channels();
        float[] values = new float[Math.multiplyExact(rows.rows(), classes)];
        forEachRow(rows.columns(), rows.rows(), (row, scores, at) -> {
            System.arraycopy(scores, at, values, row * classes, classes);
            Scores.softmax(values, row * classes, classes);
        });
        return values;
    }

    /** For a network of {@link Target#FEATURES}: each row's sum of squared errors, which is always finite. */
    public double[] squaredErrors(Dataset rows) {
        float[][] columns = rows.columns();
        double[] errors = new double[rows.rows()];
        forEachRow(columns, errors.length, (row, outputs, at) -> {
            double sum = 0;
            for (int feature = 0; feature < columns.length; feature++) {
                double gap = (double) outputs[at + feature] - columns[feature][row];
                sum += gap * gap;
            }
            // Unscaled features can overflow the layers.
            errors[row] = Double.isFinite(sum) ? sum : OVERFLOWED;
        });
        return errors;
    }

    private void forEachRow(float[][] columns, int rows, Outputs outputs) {
        Parallel.forRanges(rows, 32 * blockRows, (first, last) -> {
            Pass pass = new Pass(plan, weights, Math.min(blockRows, last - first), null);
            float[] inputs = pass.inputs();
            int stride = pass.inputStride();
            for (int from = first; from < last; from += blockRows) {
                int count = Math.min(blockRows, last - from);
                for (int feature = 0; feature < columns.length; feature++) {
                    for (int row = 0; row < count; row++) {
                        inputs[row * stride + feature] = columns[feature][from + row];
                    }
                }
                Tensor scores = pass.forward(count);
                for (int row = 0; row < count; row++) {
                    outputs.accept(from + row, scores.values(), row * scores.stride());
                }
            }
        });
    }
}

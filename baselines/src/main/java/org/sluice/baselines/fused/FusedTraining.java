package org.sluice.baselines.fused;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.sluice.baselines.math.Scores;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;

/**
 * Takes the steps that DL4J would, on the loss of its {@link Target}. DL4J makes dozens of native calls a step, whose fixed costs
 * dwarf a small network's arithmetic; this makes none.
 */
public final class FusedTraining {
    /** Batches are cut into slices of about this many rows, for the cache and for threads. */
    private static final int SLICE_ROWS = 128;

    private static final int SEQUENCE_SLICE_ROWS = 64;
    private static final int MOST_SLICES = 16;

    private final Target target;
    private final float[] rowMajor;
    private final int width;
    private final int[] labels;
    private final float[] rowWeights;
    private final List<Weights> weights;
    private final int parameters;
    private final List<Trained> trained = new ArrayList<>();
    private final int sliceRows;
    private final List<Pass> slices;
    private int iteration;

    private record Trained(int part, Descent descent) {}

    /** Starts from these parameters, in DL4J's order. The rows carry their weights. */
    public FusedTraining(Fusion fusion, float[] start, Dataset train, int batchRows, SplittableRandom random) {
        FusedPlan plan = fusion.plan();
        target = fusion.target();
        rowMajor = train.rowMajor(0, train.rows());
        width = train.width();
        labels = train.labels();
        rowWeights = train.weights();
        List<Weights> own = plan.weights(start, true);
        weights = own;
        parameters = start.length;
        Iterator<Descent.Rule> rules = fusion.rules().iterator();
        for (int part = 0; part < own.size(); part++) {
            if (own.get(part).layout().count() > 0) {
                trained.add(new Trained(part, new Descent(own.get(part), rules.next())));
            }
        }
        int wanted = plan.input().steps() > 1 ? SEQUENCE_SLICE_ROWS : SLICE_ROWS;
        int count = plan.normalises() ? 1 : Math.min(MOST_SLICES, (batchRows + wanted - 1) / wanted);
        int rows = (batchRows + count - 1) / count;
        sliceRows = rows;
        slices = Stream.generate(() -> new Pass(plan, own, rows, random.split()))
                .limit(count)
                .toList();
    }

    /** One step on the rows that {@code order} names from {@code from} up to {@code to}. */
    public void step(int[] order, int from, int to, int epoch) {
        int rows = to - from;
        Parallel.forRanges(
                rows,
                sliceRows,
                (first, last) -> differentiate(slices.get(first / sliceRows), order, from + first, last - first, rows));
        for (Trained each : trained) {
            float[] gradient = slices.getFirst().gradient(each.part());
            for (int slice = 1; slice * sliceRows < rows; slice++) {
                TensorKernel.addRange(slices.get(slice).gradient(each.part()), 0, gradient, 0, gradient.length);
            }
            each.descent().step(gradient, iteration, epoch);
        }
        iteration++;
    }

    /** A copy, in DL4J's order. */
    public float[] parameters() {
        float[] values = new float[parameters];
        int at = 0;
        for (Weights each : weights) {
            each.copyTo(values, at);
            at += each.layout().count();
        }
        return values;
    }

    private void differentiate(Pass pass, int[] order, int from, int rows, int batchRows) {
        for (int i = 0; i < rows; i++) {
            System.arraycopy(rowMajor, order[from + i] * width, pass.inputs(), i * pass.inputStride(), width);
        }
        Tensor scores = pass.forward(rows);
        float scale = 1f / batchRows;
        for (int i = 0; i < rows; i++) {
            switch (target) {
                case CLASS -> crossEntropySlopes(scores, i * scores.stride(), order[from + i], scale);
                case FEATURES -> squaredErrorSlopes(scores, i * scores.stride(), order[from + i], scale);
            }
        }
        pass.backward(rows);
    }

    private void crossEntropySlopes(Tensor scores, int at, int row, float scale) {
        float[] values = scores.values();
        Scores.softmax(values, at, scores.channels());
        for (int label = 0; label < scores.channels(); label++) {
            float wanted = label == labels[row] ? rowWeights[row] : 0;
            scores.deltas()[at + label] = (rowWeights[row] * values[at + label] - wanted) * scale;
        }
    }

    private void squaredErrorSlopes(Tensor outputs, int at, int row, float scale) {
        float factor = 2 * scale / width;
        for (int feature = 0; feature < width; feature++) {
            outputs.deltas()[at + feature] =
                    (outputs.values()[at + feature] - rowMajor[row * width + feature]) * factor;
        }
    }
}

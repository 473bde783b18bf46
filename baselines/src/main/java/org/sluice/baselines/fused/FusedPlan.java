package org.sluice.baselines.fused;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import org.sluice.baselines.math.MatrixKernel;

/** The operations of a network whose last one gives the classes' scores. Not changed once it is built. */
public final class FusedPlan {
    private final List<Part> parts = new ArrayList<>();
    private final Form input;
    private Form last;
    private boolean normalises;

    /** The shape of a {@link Tensor}, and whether weights lie before it, which need its deltas. */
    record Form(int steps, int channels, int stride, boolean learned) {
        Tensor tensor(int rows, boolean training) {
            return Tensor.of(rows, steps, channels, stride, training && learned);
        }
    }

    /** How an operation is run. */
    enum Mode {
        PLAIN,
        IN_PLACE,
        IN_TRAINING_ONLY
    }

    record Part(Form out, Weights.Layout layout, Mode mode, Function<Binding, Operation> operation) {}

    FusedPlan(int steps, int channels) {
        input = new Form(steps, channels, channels, false);
        last = input;
    }

    /** Dense layers of these widths, from the features to the outputs, which {@code isSquashed} takes by index. It needs neither DL4J nor ND4J. */
    public static FusedPlan dense(int[] widths, Squash squash, IntPredicate isSquashed) {
        FusedPlan plan = new FusedPlan(1, widths[0]);
        for (int layer = 1; layer < widths.length; layer++) {
            plan.dense(widths[layer], 1);
            if (isSquashed.test(layer)) {
                plan.squash(squash);
            }
        }
        return plan;
    }

    List<Part> parts() {
        return parts;
    }

    Form input() {
        return input;
    }

    Form output() {
        return last;
    }

    boolean normalises() {
        return normalises;
    }

    /** Each part's share of DL4J's parameters. */
    List<Weights> weights(float[] parameters, boolean training) {
        List<Weights> weights = new ArrayList<>();
        int at = 0;
        for (Part part : parts) {
            weights.add(new Weights(part.layout(), parameters, at, training));
            at += part.layout().count();
        }
        return weights;
    }

    /** If the inputs are {@code steps} steps side by side, DL4J counts them channel by channel. */
    void dense(int units, int steps) {
        int inputs = last.channels();
        int channels = inputs / steps;
        product(units, (i, stride) -> {
            int input = i % inputs;
            return i < inputs * units
                    ? (input % steps * channels + input / steps) * stride + i / inputs
                    : inputs * stride + i - inputs * units;
        });
    }

    void convolution(int filters, SlidingWindow window) {
        unfold(window, last.learned());
        int inputs = last.channels();
        product(filters, (i, stride) -> i < filters ? inputs * stride + i : (i / filters - 1) * stride + i % filters);
    }

    void flatten() {
        unfold(SlidingWindow.over(last.steps()), last.learned());
    }

    void maxPool(SlidingWindow window) {
        pad();
        add(
                new Form(window.positions(), last.channels(), last.stride(), last.learned()),
                Weights.Layout.NONE,
                Mode.PLAIN,
                bound -> new MaxPoolOperation(bound.in(), bound.out(), window));
    }

    void squash(Squash squash) {
        // Pooling and activations need their own outputs on the way back. The operations with weights do not.
        if (parts.isEmpty() || parts.getLast().layout().count() == 0) {
            copy();
        }
        add(last, Weights.Layout.NONE, Mode.IN_PLACE, bound -> new SquashOperation(bound.in(), squash));
    }

    void dropout(float keep) {
        add(
                last,
                Weights.Layout.NONE,
                Mode.IN_TRAINING_ONLY,
                bound -> new DropoutOperation(bound.in(), bound.out(), Objects.requireNonNull(bound.random()), keep));
    }

    void batchNorm(double decay, double epsilon) {
        pad();
        normalises = true;
        int channels = last.channels();
        int stride = last.stride();
        add(
                learned(last.steps(), channels),
                new Weights.Layout(3, channels, 0, 4 * channels, i -> i / channels * stride + i % channels),
                Mode.PLAIN,
                bound -> new BatchNormOperation(bound, decay, epsilon));
    }

    /** DL4J holds each gate unit's input weights, then each one's recurrent weights, then the biases. */
    void lstm(int units, boolean lastStepOnly) {
        int channels = last.channels();
        int width = MatrixKernel.padded(units);
        IntBinaryOperator cell = (row, unit) -> (4 * row + unit / units) * width + unit % units;
        int recurrentAt = 4 * units * channels;
        int biasesAt = recurrentAt + 4 * units * units;
        int returned = width + (last.learned() ? channels : 0);
        Weights.Layout layout = new Weights.Layout(width + channels, 4 * width, returned, biasesAt + 4 * units, i -> {
            if (i < recurrentAt) {
                return cell.applyAsInt(width + i % channels, i / channels);
            }
            return i < biasesAt
                    ? cell.applyAsInt((i - recurrentAt) % units, (i - recurrentAt) / units)
                    : cell.applyAsInt(width + channels, i - biasesAt);
        });
        add(learned(lastStepOnly ? 1 : last.steps(), units), layout, Mode.PLAIN, LstmOperation::new);
    }

    /** {@code place} takes a parameter's number in DL4J, and the length of a row of weights. */
    private void product(int units, IntBinaryOperator place) {
        int inputs = last.channels();
        int stride = MatrixKernel.padded(units);
        Weights.Layout layout = new Weights.Layout(
                inputs, units, last.learned() ? inputs : 0, (inputs + 1) * units, i -> place.applyAsInt(i, stride));
        add(learned(last.steps(), units), layout, Mode.PLAIN, DenseOperation::new);
    }

    private void pad() {
        if (last.stride() != MatrixKernel.padded(last.channels())) {
            copy();
        }
    }

    private void copy() {
        unfold(new SlidingWindow(1, 1, 0, last.steps()), true);
    }

    private void unfold(SlidingWindow window, boolean padded) {
        int channels = window.size() * last.channels();
        add(
                new Form(
                        window.positions(),
                        channels,
                        padded ? MatrixKernel.padded(channels) : channels,
                        last.learned()),
                Weights.Layout.NONE,
                Mode.PLAIN,
                bound -> new UnfoldOperation(bound.in(), bound.out(), window));
    }

    private static Form learned(int steps, int channels) {
        return new Form(steps, channels, MatrixKernel.padded(channels), true);
    }

    private void add(Form out, Weights.Layout layout, Mode mode, Function<Binding, Operation> operation) {
        parts.add(new Part(out, layout, mode, operation));
        last = out;
    }
}

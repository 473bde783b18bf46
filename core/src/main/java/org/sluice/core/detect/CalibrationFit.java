package org.sluice.core.detect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.sluice.core.learn.Probabilities;

/** Finds the {@link Calibration} of least cross-entropy, by damped Newton steps on one class's slope and offset at a time. */
final class CalibrationFit {
    private static final int SWEEPS = 25;
    /** What keeps a class of few rows near its probabilities as they are. */
    private static final double SLOPE_PENALTY = 4;

    private static final double OFFSET_PENALTY = 0.1;
    /** No step moves any row's score by more than this, which keeps a step from overshooting. */
    private static final double LONGEST_STEP = 2;

    private static final double SETTLED = 0.02;
    private static final double LEAST_SLOPE = 0.05;
    private static final double STEEPEST = 40;
    private static final List<Double> STARTS = List.of(0.3, 1.0, 3.0, 9.0);

    private final int[] truth;
    private final float[] weights;
    private final float[][] logs;
    private final double[][] odds;
    private final double[] totals;
    private final double startSlope;
    private final double[] slopes;
    private final double[] offsets;

    CalibrationFit(Probabilities raw, int[] truth, float[] weights) {
        this.truth = truth;
        this.weights = weights;
        int classes = raw.classes().size();
        logs = new float[classes][truth.length];
        odds = new double[classes][truth.length];
        totals = new double[truth.length];
        slopes = new double[classes];
        offsets = new double[classes];

        for (int label = 0; label < classes; label++) {
            for (int row = 0; row < truth.length; row++) {
                logs[label][row] = (float) Calibration.log(raw.get(row, label));
            }
        }
        startSlope = STARTS.stream()
                .min(Comparator.comparingDouble(this::lossWithOneSlope))
                .orElseThrow();
        Arrays.fill(slopes, startSlope);
        IntStream.range(0, classes).forEach(this::update);
    }

    /** Steps on single classes are slow to move all slopes together, so the search starts from the best common one. */
    private double lossWithOneSlope(double slope) {
        double loss = SLOPE_PENALTY * Math.pow(Math.log(slope), 2);
        for (int row = 0; row < truth.length; row++) {
            double sum = 0;
            for (float[] ofClass : logs) {
                sum += Math.exp(slope * ofClass[row]);
            }
            loss += weights[row] * (Math.log(sum) - slope * logs[truth[row]][row]);
        }
        return loss;
    }

    Calibration run() {
        double moved = Double.POSITIVE_INFINITY;
        for (int sweep = 0; sweep < SWEEPS && moved > SETTLED; sweep++) {
            moved = 0;
            double usualSlope = (startSlope + Arrays.stream(slopes).sum()) / (1 + slopes.length);
            for (int label = 0; label < slopes.length; label++) {
                moved = Math.max(moved, step(label, usualSlope));
            }
        }
        return new Calibration(floats(slopes), floats(offsets));
    }

    /** Returns how far the class's scores moved. */
    private double step(int label, double usualSlope) {
        double penalty = SLOPE_PENALTY / (usualSlope * usualSlope);
        double bySlope = penalty * (slopes[label] - usualSlope);
        double byOffset = OFFSET_PENALTY * offsets[label];
        double slopeCurve = penalty;
        double offsetCurve = OFFSET_PENALTY;
        double crossCurve = 0;
        for (int row = 0; row < truth.length; row++) {
            double share = Math.min(1, odds[label][row] / totals[row]);
            double error = weights[row] * (share - (truth[row] == label ? 1 : 0));
            double curve = weights[row] * share * (1 - share);
            double log = logs[label][row];
            bySlope += error * log;
            byOffset += error;
            slopeCurve += curve * log * log;
            crossCurve += curve * log;
            offsetCurve += curve;
        }
        double determinant = slopeCurve * offsetCurve - crossCurve * crossCurve;
        double slopeStep = (crossCurve * byOffset - offsetCurve * bySlope) / determinant;
        double offsetStep = (crossCurve * bySlope - slopeCurve * byOffset) / determinant;
        double reach = Math.max(Math.abs(offsetStep), Math.abs(offsetStep + slopeStep * Calibration.log(0)));
        double damping = 1 / (1 + reach / LONGEST_STEP);
        slopes[label] = Math.clamp(slopes[label] + damping * slopeStep, LEAST_SLOPE, STEEPEST);
        offsets[label] += damping * offsetStep;
        update(label);
        return reach;
    }

    private void update(int label) {
        for (int row = 0; row < truth.length; row++) {
            double now = Math.exp(slopes[label] * logs[label][row] + offsets[label]);
            totals[row] = Math.max(now, totals[row] + now - odds[label][row]);
            odds[label][row] = now;
        }
    }

    private static float[] floats(double[] values) {
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            floats[i] = (float) values[i];
        }
        return floats;
    }
}

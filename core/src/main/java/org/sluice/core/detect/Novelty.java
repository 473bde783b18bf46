package org.sluice.core.detect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.Landmarks;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.Probabilities;

/**
 * Tells which flagged rows are like no attack that the model learned: those far from its training attacks, and those whose class it
 * doubts.
 *
 * @param landmarks some training rows of each attack
 * @param few some of those, which are enough to clear most known rows, and far quicker to search
 * @param threshold a row with a higher score is unknown
 * @param farthest so is one beyond this distance, however sure the model is of it
 */
public record Novelty(Landmarks landmarks, Landmarks few, double threshold, double farthest) {
    /** The share of flagged known attacks that is given up. New rows lose up to half as much again, which stays under 2%. */
    private static final double GIVEN_UP = 0.012;

    private static final int PER_ATTACK = 256;
    private static final int MOST_LANDMARKS = 4096;
    private static final int FEW = 64;

    /** Much, since known attacks also set a rare feature now and then. */
    private static final double EVENNESS = 1;

    private static final double NEAR = 0.02;
    private static final double DOUBT_WEIGHT = 0.4;
    private static final double LEAST_DOUBT = 1e-3;

    /** Of each attack, this many rows set the threshold, at most. */
    private static final int MOST_JUDGED = 3000;

    /**
     * Takes landmarks from a rehearsal's learned rows, and the threshold from its judged ones.
     *
     * @param judge the detector, or its stand-in with the same rule
     */
    static Novelty fit(Detector detector, Detector judge, Rehearsal rehearsal) {
        Dataset learned = rehearsal.learned().attackRows();
        int each = Math.max(
                1, Math.min(PER_ATTACK, MOST_LANDMARKS / learned.classSizes().size()));
        Dataset points = detector.transformer().apply(ClassSamples.draw(learned, size -> each, rehearsal.seed()));
        Dataset few = ClassSamples.evenlySpaced(
                points, Math.max(1, FEW / learned.classSizes().size()));
        Landmarks all = Landmarks.of(points, points, EVENNESS);
        Novelty unset = new Novelty(all, all.movedTo(few), Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        Dataset judged = ClassSamples.draw(rehearsal.judged().attackRows(), size -> MOST_JUDGED, rehearsal.seed());
        Dataset judgesOwn = judge.transformer().apply(judged);
        Probabilities raw = judge.model().probabilities(judgesOwn);
        return unset.withThresholdFrom(
                detector.transformer().apply(judged),
                raw,
                judge.rule()
                        .decide(judgesOwn, raw, Calibration.NONE, judge.input().benignLabel()),
                rehearsal.weights(judged, judged));
    }

    static Novelty read(ModelInput in, int features) {
        return new Novelty(
                Landmarks.read(in, features), Landmarks.read(in, features), in.readDouble(), in.readDouble());
    }

    void write(ModelOutput out) {
        landmarks.write(out);
        few.write(out);
        out.writeDouble(threshold);
        out.writeDouble(farthest);
    }

    /** Too few rows to promise the share leave the threshold at the highest of their scores, and none leave it infinite. */
    private Novelty withThresholdFrom(Dataset prepared, Probabilities raw, Predictions answers, float[] weights) {
        int[] flagged = answers.flagged();
        float[] distances = landmarks.nearest(prepared.select(flagged), 1).distances();
        double[] scores = IntStream.range(0, flagged.length)
                .mapToDouble(i -> score(distances[i], raw, answers, flagged[i]))
                .toArray();
        double left = GIVEN_UP
                * Arrays.stream(flagged).mapToDouble(row -> weights[row]).sum();
        for (int i : Indices.sortedBy(scores.length, k -> -scores[k])) {
            left -= weights[flagged[i]];
            if (left < 0) {
                return new Novelty(landmarks, few, scores[i], NumberUtils.max(distances));
            }
        }
        return this;
    }

    /** Changes the answers for the flagged rows that are unknown. */
    void mark(Dataset prepared, Probabilities raw, Predictions answers) {
        int[] left = answers.flagged();
        for (Landmarks some : List.of(few, landmarks)) {
            int[] rows = left;
            float[] distances = some.nearest(prepared.select(rows), 1).distances();
            left = Indices.at(
                    rows, i -> distances[i] > farthest || score(distances[i], raw, answers, rows[i]) > threshold);
        }
        for (int row : left) {
            answers.labels()[row] = raw.classes().size();
        }
    }

    private static double score(float distance, Probabilities raw, Predictions answers, int row) {
        return Math.log(distance + NEAR)
                + DOUBT_WEIGHT * Math.log(raw.ofOthers(row, answers.labels()[row]) + LEAST_DOUBT);
    }
}

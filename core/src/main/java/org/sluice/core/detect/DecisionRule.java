package org.sluice.core.detect;

import java.util.Objects;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.Probabilities;

/**
 * Turns a model's own probabilities into a class: the most probable attack if the row's attack score is above the threshold,
 * and otherwise benign. The score is -log P(benign), which is positive, where an attack is the most probable class, and
 * log P(any attack), which is not, elsewhere.
 *
 * @param benignFactor an attack counts as most probable if it is this many times more so than benign
 * @param threshold 0 gives the most probable class; more trades missed attacks for fewer false alarms, and less the other way
 */
public record DecisionRule(double benignFactor, float threshold, TieBreak tieBreak) {
    public static final DecisionRule MOST_PROBABLE = new DecisionRule(1, 0, TieBreak.NONE);

    /** Keeps scores finite for models that give probabilities of exactly 0. */
    private static final double FLOOR = 1e-30;

    /** The score of a row that the model is wholly sure is benign. */
    static final float LOWEST_SCORE = (float) Math.log(FLOOR);

    public DecisionRule {
        Objects.requireNonNull(tieBreak);
        if (!(benignFactor >= 1 && threshold >= LOWEST_SCORE)) {
            throw new IllegalArgumentException(
                    "A rule has a factor of at least 1, and passes the rows that are surely benign");
        }
    }

    /**
     * The answers for some rows.
     *
     * @param benign the label of the benign class; without one (-1), rows get their most probable class and no score
     */
    public Predictions decide(Dataset prepared, Probabilities raw, Calibration calibration, int benign) {
        Probabilities calibrated = calibration.apply(raw);
        int[] labels = raw.mostProbable();
        if (benign < 0) {
            return new Predictions(calibrated, labels, new float[0], benign);
        }
        float[] scores = new float[labels.length];
        Parallel.forRanges(labels.length, 1 << 13, (from, to) -> {
            for (int row = from; row < to; row++) {
                double ofBenign = Math.max(FLOOR, raw.get(row, benign));
                if (labels[row] == benign || raw.get(row, labels[row]) / ofBenign < benignFactor) {
                    scores[row] = (float) Math.log(Math.clamp(raw.ofOthers(row, benign), FLOOR, 1));
                } else {
                    // Rows that the model is wholly sure of would tie, so the class that is more often right goes
                    // first.
                    double doubt = ofBenign > FLOOR ? 1 : Math.max(FLOOR, calibrated.get(row, benign));
                    scores[row] =
                            (float) (-Math.log(ofBenign * doubt) * tieBreak.factor(prepared, row, labels[row], benign));
                }
                if (scores[row] <= threshold) {
                    labels[row] = benign;
                } else if (labels[row] == benign) {
                    labels[row] = likeliestAttack(raw, row, benign);
                }
            }
        });
        return new Predictions(calibrated, labels, scores, benign);
    }

    private static int likeliestAttack(Probabilities raw, int row, int benign) {
        int best = benign;
        for (int label = 0, count = raw.classes().size(); label < count; label++) {
            if (label != benign && (best == benign || raw.get(row, label) > raw.get(row, best))) {
                best = label;
            }
        }
        return best;
    }
}

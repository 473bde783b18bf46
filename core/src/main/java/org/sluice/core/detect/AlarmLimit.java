package org.sluice.core.detect;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.sluice.core.Decimals;
import org.sluice.core.InputException;
import org.sluice.core.Seeds;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;

/**
 * A limit on false alarms, and the benign rows that set the rules for it (split conformal prediction). Alarming strictly above
 * the k-th highest of n scores flags k/(n + 1) of new rows like them, on average. Copies of a row are one draw.
 *
 * @param rest the training rows that models, searches and everything else may learn from
 */
public record AlarmLimit(double rate, Dataset benignRows, Dataset rest) {
    private static final double USUAL_SHARE = 0.25;
    private static final double LARGEST_SHARE = 0.5;
    private static final double SLACK = 1e-9;
    private static final int SAMPLED = 2000;

    /** Sets a quarter of the benign rows aside, or up to half if the rate needs them. Refuses a rate that needs more. */
    public static AlarmLimit reserve(Dataset train, double rate, Splitter splitter, long seed) {
        int benign = train.schema().benignLabel();
        int all = benign < 0 ? 0 : train.classCounts()[benign];
        if (all < 2) {
            throw new InputException("--max-false-alarms needs benign training rows. Name their class with --benign.");
        }
        double needed = Math.ceil(1 / rate - 1 - SLACK);
        long ownSeed = Seeds.derive(seed, "false alarms");
        double wanted = Math.clamp((needed + 1) / all, USUAL_SHARE, LARGEST_SHARE);
        Split reserved = splitter.holdOutOfClass(train, benign, wanted, ownSeed);
        if (reserved.test().rows() < needed) {
            reserved = splitter.holdOutOfClass(train, benign, LARGEST_SHARE, ownSeed);
        }
        int held = reserved.test().rows();
        if (held < Math.max(1, needed)) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "--max-false-alarms %s is more than these rows can promise: %,d of the %,d distinct benign training rows can be"
                            + " spared to set it, so the smallest limit is %s. Raise it, or give more benign rows.",
                    Decimals.plain(rate),
                    held,
                    all,
                    roundedUp(1.0 / (held + 1))));
        }
        return new AlarmLimit(rate, reserved.test(), reserved.train());
    }

    /**
     * The detector with a rule that keeps to the limit. Refuses one that would then never alert.
     *
     * @param usesAll flags even rows whose most probable class is benign, as far as the limit allows
     */
    Detector imposeOn(Detector fitted, boolean usesAll) {
        float lowest = usesAll ? DecisionRule.LOWEST_SCORE : 0;
        if (fitted.model().learner().algorithm().learnsFromBenignRowsOnly()) {
            // Breaking ties and checking for alerts would both take attack rows.
            return fitted.withRule(new DecisionRule(
                    1, threshold(fitted.attackScores(benignRows), benignRows.copies(), rate, lowest), TieBreak.NONE));
        }
        Dataset sample = ClassSamples.draw(rest, size -> SAMPLED, 0);
        TieBreak tieBreak =
                TieBreak.fit(fitted.transformer().apply(sample), fitted.model().classes());
        Detector detector = fitted.withRule(new DecisionRule(1, 0, tieBreak));
        float[] scores = detector.attackScores(benignRows);
        float threshold = threshold(scores, benignRows.copies(), rate, lowest);

        float[] ofAttacks = detector.attackScores(sample.attackRows());
        double highest = IntStream.range(0, ofAttacks.length)
                .mapToDouble(row -> ofAttacks[row])
                .max()
                .orElse(lowest);
        if (highest <= threshold) {
            long tied = IntStream.range(0, scores.length)
                    .filter(row -> scores[row] >= highest)
                    .count();
            throw new InputException("At --max-false-alarms "
                    + Decimals.plain(rate) + ", "
                    + detector.model().learner().name() + " could never alert, so it is not saved: "
                    + (highest <= lowest
                            ? "it calls every training attack benign."
                            : "it is as sure of " + tied + " of " + scores.length
                                    + " benign rows as of any attack. It needs a limit of about "
                                    + roundedUp((tied + 1.0) / (scores.length + 1)) + " or more."));
        }
        return detector.withRule(new DecisionRule(1, threshold, tieBreak));
    }

    /** The lowest threshold, {@code lowest} or more, at which both the rows and their flows keep to the rate, with one more row to come. */
    static float threshold(float[] scores, int[] copies, double rate, float lowest) {
        int[] flagged = Indices.where(scores.length, row -> scores[row] > lowest);
        double flows = Arrays.stream(copies).asLongStream().sum();
        double rowsLeft = rate * (scores.length + 1) - 1;
        double flowsLeft = rowsLeft * flows / scores.length;
        for (int i : Indices.sortedBy(flagged.length, k -> -scores[flagged[k]])) {
            rowsLeft--;
            flowsLeft -= copies[flagged[i]];
            if (Math.min(rowsLeft, flowsLeft) < -SLACK) {
                return scores[flagged[i]];
            }
        }
        return lowest;
    }

    private static String roundedUp(double rate) {
        return Decimals.plain(BigDecimal.valueOf(rate).round(new MathContext(2, RoundingMode.CEILING)));
    }
}

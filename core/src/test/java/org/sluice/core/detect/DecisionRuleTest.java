package org.sluice.core.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.core.learn.Probabilities;

class DecisionRuleTest {
    private static final List<String> CLASSES = List.of("dos", "normal", "scan");

    /** True probabilities, with the benign class by far the most common. */
    private static float[] posteriors(int rows, SplittableRandom random) {
        float[] values = new float[3 * rows];
        for (int row = 0; row < rows; row++) {
            double[] odds = {Math.exp(2 * random.nextGaussian() - 2), 1, Math.exp(2 * random.nextGaussian() - 4)};
            for (int label = 0; label < 3; label++) {
                values[3 * row + label] = (float) (odds[label] / (odds[0] + odds[1] + odds[2]));
            }
        }
        return values;
    }

    @Test
    void theUsualRuleGivesTheMostProbableClassAndEveryAlarmOutscoresEveryPass() {
        Probabilities raw = new Probabilities(CLASSES, posteriors(5000, new SplittableRandom(1)));
        Calibration skewed = new Calibration(new float[] {1, 2, 0.5f}, new float[] {-3, 2, 0});
        Predictions answers = DecisionRule.MOST_PROBABLE.decide(
                Dataset.unlabelled(Schema.of(List.of(), CLASSES), new float[0][], raw.rows()), raw, skewed, 1);
        assertThat(answers.labels()).isEqualTo(raw.mostProbable());
        for (int row = 0; row < raw.rows(); row++) {
            assertThat(answers.attackScores()[row] > 0).isEqualTo(answers.labels()[row] != 1);
        }
    }

    @Test
    void calibrationUndoesClassWeightsAndOverconfidence() {
        SplittableRandom random = new SplittableRandom(2);
        float[] real = posteriors(30_000, random);
        float[] distorted = new float[real.length];
        int[] truth = new int[real.length / 3];
        for (int row = 0; row < truth.length; row++) {
            double draw = random.nextDouble();
            truth[row] = draw < real[3 * row] ? 0 : draw < real[3 * row] + real[3 * row + 1] ? 1 : 2;
            double[] odds = {
                Math.pow(real[3 * row], 1.5) * 3,
                Math.pow(real[3 * row + 1], 1.5),
                Math.pow(real[3 * row + 2], 1.5) * 20
            };
            for (int label = 0; label < 3; label++) {
                distorted[3 * row + label] = (float) (odds[label] / (odds[0] + odds[1] + odds[2]));
            }
        }
        Probabilities raw = new Probabilities(CLASSES, distorted);
        float[] ones = new float[truth.length];
        Arrays.fill(ones, 1);
        assertThat(Calibration.fit(raw, truth, ones).apply(raw).values()).containsExactly(real, within(0.04f));
    }

    @Test
    void theThresholdLeavesRoomForOneMoreRowAndCountsFlows() {
        float[] scores = {9, 8, 7, 6, -1, -1, -1, -1, -1};
        int[] once = {1, 1, 1, 1, 1, 1, 1, 1, 1};
        assertThat(AlarmLimit.threshold(scores, once, 0.1, 0)).isEqualTo(9);
        assertThat(AlarmLimit.threshold(scores, once, 0.3, 0)).isEqualTo(7);
        assertThat(AlarmLimit.threshold(scores, once, 0.5, 0)).isZero();
        assertThat(AlarmLimit.threshold(scores, new int[] {1, 50, 1, 1, 1, 1, 1, 1, 1}, 0.5, 0))
                .isEqualTo(8);
    }
}

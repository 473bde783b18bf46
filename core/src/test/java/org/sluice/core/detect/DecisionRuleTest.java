package org.sluice.core.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.sluice.core.learn.Probabilities;

class DecisionRuleTest {
    @Test
    void flagsAsManyFlowsAsTheRateAllowsAndNoMore() {
        float[] attack = {0.9f, 1f, 0.6f, 0.7f, 0.2f};
        float[] values = new float[2 * attack.length];
        for (int row = 0; row < attack.length; row++) {
            values[2 * row] = attack[row];
            values[2 * row + 1] = 1 - attack[row];
        }
        Probabilities benignRows = new Probabilities(List.of("attack", "benign"), values);
        int[] copies = {2, 1, 1, 6, 90};
        Function<Double, int[]> decide =
                rate -> DecisionRule.limitingFalseAlarms(DecisionRule.attackOdds(benignRows, 1), copies, rate)
                        .decide(benignRows, 1);
        assertThat(decide.apply(0.5)).containsExactly(0, 0, 0, 0, 1);
        assertThat(decide.apply(0.05)).containsExactly(0, 0, 1, 1, 1);
        assertThat(decide.apply(0.01)).containsExactly(1, 0, 1, 1, 1);
        assertThat(decide.apply(0.0)).containsOnly(1);
    }
}

package org.sluice.baselines;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

class DamagedModelTest {
    private static final Dataset ROWS = Samples.noisy(40, 3, 3, 1);

    @ParameterizedTest
    @CsvSource({
        "cart, min_leaf, 4",
        "rf, trees, 2",
        "adaboost, trees, 2",
        "xgboost, trees, 2",
        "knn, k, 3",
        "qda, reg, 0.1",
        "mlp, hidden, 3x2"
    })
    void anyChangedByteIsRefusedOrStillGivesProbabilities(String name, String parameter, String value) {
        Learner learner = Learner.named(name).with(parameter, value);
        ModelOutput out = new ModelOutput();
        learner.fit(ROWS, 1).classifier().write(out);
        int refused = 0;
        for (int at = 0; at < out.toByteArray().length; at++) {
            for (int bits : new int[] {0x01, 0x40, 0xff}) {
                byte[] bytes = out.toByteArray();
                bytes[at] ^= (byte) bits;
                try {
                    float[] values = learner.algorithm()
                            .read(new ModelInput(bytes), 3, 3)
                            .probabilities(ROWS);
                    assertThat(IntStream.range(0, 120).allMatch(i -> values[i] >= 0 && values[i] <= 1))
                            .isTrue();
                } catch (InputException expected) {
                    refused++;
                }
            }
        }
        assertThat(refused).isPositive();
    }
}

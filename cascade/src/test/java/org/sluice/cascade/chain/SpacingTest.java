package org.sluice.cascade.chain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sluice.core.Seeds;
import org.sluice.core.data.Indices;

class SpacingTest {
    @Test
    void valuesThatQuantilesCrushTogetherGetRoom() {
        float[] column = {0, 0, 0, 0, 0.9991f, 0.9992f, 1};
        Spacing spacing = Spacing.fit(column, Indices.range(0, 7), new double[] {1, 1, 1, 1, 1, 1, 1});
        assertThat(spacing.apply(new float[] {-5, 0, 0.9991f, 0.9992f, 0.9996f, 1, 7}, 0, 7))
                .containsExactly(new float[] {0, 0, 1 / 3f, 2 / 3f, 5 / 6f, 1, 1}, within(1e-3f));
    }

    @Test
    void anyColumnMapsIntoTheUnitIntervalInOrder() {
        for (int seed = 0; seed < 200; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            float[] column = new float[1 + random.nextInt(300)];
            double scale = Math.pow(10, random.nextInt(-44, 38));
            int levels = 1 + random.nextInt(500);
            IntStream.range(0, column.length)
                    .forEach(i -> column[i] =
                            (float) (scale * Math.pow(3.0 * random.nextInt(-levels, levels) / levels, 3) / 9));
            int[] sample = Seeds.sample(Indices.range(0, column.length), 100, random);
            Spacing spacing =
                    Spacing.fit(column, sample, random.doubles(sample.length).toArray());
            Arrays.sort(column);
            float[] spread = spacing.apply(column, 0, column.length);
            for (int i = 0; i < spread.length; i++) {
                assertThat(spread[i]).as("seed " + seed).isBetween(i == 0 ? 0 : spread[i - 1] - 1e-6f, 1.000001f);
            }
        }
    }
}

package org.sluice.core.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sluice.core.Parallel;

class SwapNoiseTest {
    private static final int WIDTH = 50;

    /** Every cell of a row holds the row's number, so a copy shows where each of its values came from. */
    private static Dataset numbered(String benign, int... sizes) {
        int[] labels = IntStream.range(0, sizes.length)
                .flatMap(label -> IntStream.range(0, sizes[label]).map(row -> label))
                .toArray();
        float[][] columns = new float[WIDTH][labels.length];
        for (float[] column : columns) {
            IntStream.range(0, labels.length).forEach(row -> column[row] = row);
        }
        List<Feature> features = IntStream.range(0, WIDTH)
                .mapToObj(feature -> new Feature("f" + feature, List.of()))
                .toList();
        return Dataset.of(new Schema(features, List.of("a", "b", "c", "d"), benign, Map.of()), columns, labels);
    }

    @Test
    void aCopyMixesOneRowOfItsClassWithOneBenignRow() {
        Dataset train = numbered("a", 100, 4, 0, 1200);
        Dataset grown = new SwapNoise(1000, 0.2).resample(train, 1);

        assertThat(grown.classCounts()).containsExactly(100, 1000, 0, 1200);
        assertThat(grown.rowMajor(0, train.rows())).isEqualTo(train.rowMajor(0, train.rows()));
        double swapped = 0;
        for (int row = train.rows(); row < grown.rows(); row++) {
            float[] values = grown.rowMajor(row, row + 1);
            int[] sources = IntStream.range(0, WIDTH).map(i -> (int) values[i]).toArray();
            assertThat(Arrays.stream(sources).filter(source -> source >= 100).distinct())
                    .containsExactly(100 + (row - train.rows()) % 4);
            assertThat(Arrays.stream(sources).filter(source -> source < 100).distinct())
                    .hasSizeLessThan(2);
            swapped += Arrays.stream(sources).filter(source -> source < 100).count();
        }
        assertThat(swapped / (996 * WIDTH)).isCloseTo(0.2, within(0.015));
    }

    @Test
    void withoutBenignRowsTheLargestClassGivesTheFeatures() {
        Dataset grown = new SwapNoise(50, 0.2).resample(numbered("c", 3, 20, 0, 1), 1);
        assertThat(grown.classCounts()).containsExactly(50, 20, 0, 50);
    }

    @Test
    void theThreadsChangeNothing() {
        Dataset train = numbered("a", 100, 4, 7, 1);
        assertThat(Parallel.withThreads(1, () -> new SwapNoise(200, 0.2).resample(train, 3))
                        .columns())
                .isDeepEqualTo(Parallel.withThreads(4, () -> new SwapNoise(200, 0.2).resample(train, 3))
                        .columns());
    }

    @Test
    void refusesTestRows() {
        assertThatThrownBy(() ->
                        new SwapNoise(9, 0.2).resample(numbered("a", 5, 2, 2, 2).heldOut(), 1))
                .hasMessageContaining("held out");
    }
}

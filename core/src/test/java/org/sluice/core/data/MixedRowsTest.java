package org.sluice.core.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MixedRowsTest {
    private static final int WIDTH = 200;

    @Test
    void eachRowJoinsOneAttackRowToOneBenignRow() {
        // Every value is its row's number.
        float[][] columns = Stream.generate(() -> new float[] {0, 1, 2, 3, 4, 5})
                .limit(WIDTH)
                .toArray(float[][]::new);
        List<Feature> features =
                IntStream.range(0, WIDTH).mapToObj(i -> Feature.number("x" + i)).toList();
        int[] labels = {1, 1, 0, 0, 0, 3};
        Dataset train = Dataset.of(
                new Schema(features, List.of("a", "benign", "absent", "b"), "benign", Map.of()), columns, labels);

        Dataset all = new MixedRows(train).after(new int[] {5, 0}, 400, 1);

        assertThat(all.slice(0, 2).column(7)).containsExactly(5, 0);
        assertThat(all.slice(2, 402).classCounts()).containsExactly(200, 0, 0, 200);
        DoubleSummaryStatistics benignShares = new DoubleSummaryStatistics();
        for (int row = 2; row < all.rows(); row++) {
            float[] values = all.rowMajor(row, row + 1);
            int[] sources = IntStream.range(0, WIDTH).map(i -> (int) values[i]).toArray();
            assertThat(Arrays.stream(sources).distinct().map(source -> labels[source]))
                    .containsExactlyInAnyOrder(1, all.labels()[row]);
            benignShares.accept(
                    Arrays.stream(sources).filter(source -> source < 2).count() / (double) WIDTH);
        }
        assertThat(benignShares.getAverage()).isBetween(0.45, 0.55);
        assertThat(benignShares.getMin()).isLessThan(0.1);
        assertThat(benignShares.getMax()).isGreaterThan(0.9);
        assertThat(train.column(0)).containsExactly(0, 1, 2, 3, 4, 5);
    }
}

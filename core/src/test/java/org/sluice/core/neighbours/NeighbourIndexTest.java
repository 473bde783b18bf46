package org.sluice.core.neighbours;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sluice.core.Parallel;
import org.sluice.core.data.Indices;

class NeighbourIndexTest {
    @Test
    void findsKnownNeighboursAndBreaksTiesByIndex() {
        NeighbourIndex index = NeighbourIndex.of(new float[] {3, 4, 0, 1, -3, -4, 1, 0}, 2);
        Neighbours found = index.nearest(new float[] {0, 0}, 9);
        assertThat(found.k()).isEqualTo(4);
        assertThat(found.indices()).containsExactly(1, 3, 0, 2);
        assertThat(found.distances()).containsExactly(1, 1, 5, 5);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1000, 5, 1",
        "3, 2, 7, 1",
        "17, 3, 1, 1",
        "40, 1000, 16, 1",
        "5, 1, 200, 1",
        "4, 50, 5, 1e30",
        "4, 50, 5, 1e-23"
    })
    void equalsBruteForce(int width, int levels, int k, float scale) {
        SplittableRandom random = new SplittableRandom(width);
        float[] points = draw(1500 * width, levels, scale, random);
        float[] queries = draw(301 * width, levels, scale, random);
        NeighbourIndex index = NeighbourIndex.of(points, width);
        Neighbours found = Parallel.withThreads(3, () -> index.nearest(queries, k));
        assertThat(index.points()).isEqualTo(points);
        for (int query = 0; query < 301; query++) {
            float[] squares = new float[1500];
            for (int i = 0; i < points.length; i++) {
                float gap = points[i] - queries[query * width + i % width];
                squares[i / width] = Math.fma(gap, gap, squares[i / width]);
            }
            int[] expected = Arrays.copyOf(Indices.sortedBy(1500, point -> squares[point]), k);
            assertThat(Arrays.copyOfRange(found.indices(), query * k, (query + 1) * k))
                    .isEqualTo(expected);
            assertThat(found.distances()[query * k]).isEqualTo((float) Math.sqrt(squares[expected[0]]));
        }
    }

    @Test
    void refusesMissingValues() {
        assertThatThrownBy(() -> NeighbourIndex.of(new float[] {Float.NaN}, 1)).hasMessageContaining("finite");
    }

    private static float[] draw(int count, int levels, float scale, SplittableRandom random) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = scale * random.nextInt(levels) / levels;
        }
        return values;
    }
}

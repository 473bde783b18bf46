package org.sluice.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.sluice.pipelines.Fixtures.reference;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Tag;
import org.sluice.pipelines.sample.CostWeights;
import org.sluice.pipelines.sample.NoiseOverSampler;
import org.sluice.pipelines.sample.RandomOverSampler;
import org.sluice.pipelines.sample.Sampler;
import org.sluice.pipelines.sample.Smote;
import org.sluice.pipelines.sample.UnderSampler;

/** Resampling, by its properties and by the neighbours that imbalanced-learn finds. */
class SamplersTest {
    private final Dataset train = Fixtures.referenceRows();

    @Test
    void underSamplersKeepTheStatedCounts() {
        assertThat(UnderSampler.fixed(20).resample(train, 1).classCounts()).containsExactly(20, 20, 12);
        // 50 (1 - sqrt(50/87)/2) = 31.05, 25 (1 - sqrt(25/87)/2) = 18.3 and 12 (1 - sqrt(12/87)/2) = 9.8
        assertThat(UnderSampler.skewed().resample(train, 1).classCounts()).containsExactly(31, 18, 10);
        assertThat(UnderSampler.skewed().resample(train.slice(0, 1), 1).rows()).isEqualTo(1);
    }

    @Test
    void underSamplingKeepsEachRowEquallyOftenAndNoneTwice() {
        Dataset numbered = train.withTag(Tag.TWIN, Indices.range(0, train.rows()));
        int[] kept = new int[train.rows()];
        for (int seed = 0; seed < 1_000; seed++) {
            int[] rows = Objects.requireNonNull(
                    UnderSampler.fixed(25).resample(numbered, seed).tag(Tag.TWIN));
            assertThat(rows).doesNotHaveDuplicates();
            Arrays.stream(rows).forEach(row -> kept[row]++);
        }
        assertThat(Arrays.stream(kept, 0, 50)).allMatch(count -> count > 430 && count < 570);
    }

    @Test
    void randomOverSamplingRepeatsRowsOfTheSameClass() {
        Dataset grown = new RandomOverSampler(40).resample(train.withTag(Tag.TWIN, Indices.range(0, train.rows())), 1);
        assertThat(grown.classCounts()).containsExactly(50, 40, 40);
        Fixtures.assertSameRows(grown, train.select(Objects.requireNonNull(grown.tag(Tag.TWIN))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"smote", "smote_nc"})
    void newRowsLieBetweenARowAndTheNeighboursThatImbalancedLearnFinds(String variant) {
        Dataset all = variant.equals("smote") ? train : Fixtures.referenceRowsWithCategories();
        Dataset members = all.select(all.rowsByClass()[1]).withTag(Tag.TWIN, Indices.range(0, 25));
        int[][] neighbours = reference(variant + "_neighbours", int[][].class);
        Dataset grown = new Smote(2_000, 3).resample(members, 1);
        Fixtures.assertSameRows(grown.slice(0, 25), members);
        Set<List<Integer>> pairs = new HashSet<>();
        for (int row = 25; row < 2_000; row++) {
            int made = row;
            int parent = Objects.requireNonNull(grown.tag(Tag.TWIN))[row];
            int partner = Arrays.stream(neighbours[parent])
                    .filter(other -> isBetween(grown, made, parent, other))
                    .findFirst()
                    .orElseThrow();
            pairs.add(List.of(parent, partner));
            for (int j = 7; j < all.width(); j++) {
                int[] votes = new int[3];
                for (int voter : neighbours[parent]) {
                    votes[(int) members.value(voter, j)]++;
                }
                assertThat(votes[(int) grown.value(row, j)])
                        .isEqualTo(Arrays.stream(votes).max().orElseThrow());
            }
        }
        assertThat(pairs).as("every row is paired with each of its neighbours").hasSize(25 * 3);
    }

    @Test
    void smoteTakesTinyClassesEqualRowsAndHugeValues() {
        Dataset data =
                Fixtures.numbers(new int[] {0, 1, 1, 2, 2, 2, 4, 4}, new float[] {5, 10, 20, 7, 7, 7, -3e38f, 3e38f});
        Dataset grown = new Smote(30, 5).resample(data, 1);
        grown.requireFinite();
        int[][] rows = grown.rowsByClass();
        assertThat(grown.classCounts()).containsExactly(30, 30, 30, 0, 30);
        assertThat(grown.select(rows[0]).column(0)).containsOnly(5);
        assertThat(grown.select(rows[1]).column(0)).doesNotHaveDuplicates();
        assertThat(Arrays.stream(rows[1])).allMatch(row -> grown.value(row, 0) >= 10 && grown.value(row, 0) <= 20);
        assertThat(grown.select(rows[2]).column(0)).containsOnly(7);
    }

    @Test
    void everyOverSamplerRefusesToPassTheLimitOnRows() {
        int rows = 400_000_000;
        for (Sampler sampler : List.of(new RandomOverSampler(rows), new Smote(rows, 5), new NoiseOverSampler(rows))) {
            assertThatThrownBy(() -> sampler.resample(train, 1)).hasMessageContaining("limit of 500000000 rows");
        }
    }

    @Test
    void costWeightsAgreeWithScikitLearn() {
        assertThat(new CostWeights(1).resample(train, 1).weights())
                .containsExactly(reference("balanced_weights", float[].class), within(1e-6f));
    }

    private static boolean isBetween(Dataset data, int row, int from, int to) {
        int longest = Indices.sortedBy(7, j -> -Math.abs(data.value(to, j) - data.value(from, j)))[0];
        double step = (data.value(row, longest) - data.value(from, longest))
                / (data.value(to, longest) - data.value(from, longest));
        return step >= 0
                && step <= 1
                && IntStream.range(0, 7)
                        .allMatch(j -> Math.abs(data.value(from, j)
                                        + step * (data.value(to, j) - data.value(from, j))
                                        - data.value(row, j))
                                < 0.01);
    }
}

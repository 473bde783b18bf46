package org.sluice.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.sluice.pipelines.Fixtures.reference;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.pipelines.select.CorrelationFilter;
import org.sluice.pipelines.select.KBest;
import org.sluice.pipelines.select.RarestFirst;
import org.sluice.pipelines.select.VifElimination;
import org.sluice.pipelines.transform.FillTransform;
import org.sluice.pipelines.transform.QuantileTransform;

/** Scaling and selection, against scikit-learn, NumPy and statsmodels. */
class StepsTest {
    private final Dataset train = Fixtures.referenceRows();

    @ParameterizedTest
    @ValueSource(ints = {2, 10, 1000})
    void quantileScalingAgreesWithScikitLearn(int count) {
        float[][] probe = reference("probe", float[][].class);
        Dataset scaled =
                QuantileTransform.fit(train, count).apply(Dataset.unlabelled(train.schema(), probe, probe[0].length));
        float[][] expected = reference("quantiles_" + count, float[][].class);
        for (int j = 0; j < expected.length; j++) {
            assertThat(scaled.column(j)).as("column " + j).containsExactly(expected[j], within(1e-5f));
        }
    }

    @Test
    void scalingKeepsOrderWithinZeroToOneForAnyFloats() {
        SplittableRandom random = new SplittableRandom(3);
        for (int trial = 0; trial < 50; trial++) {
            float[] values = new float[1 + random.nextInt(3_000)];
            for (int row = 0; row < values.length; row++) {
                float any =
                        trial % 2 == 0 ? Float.intBitsToFloat(random.nextInt()) : random.nextInt(-trial, trial * trial);
                values[row] = Float.isFinite(any) ? any : -0f;
            }
            QuantileTransform scale =
                    QuantileTransform.fit(Fixtures.numbers(new int[values.length], values.clone()), 100);
            Arrays.sort(values);
            float[] scaled = scale.apply(Fixtures.numbers(new int[values.length], values))
                    .column(0);
            assertThat(scaled).isSorted().startsWith(0).endsWith(values.length == 1 ? 0 : 1);
        }
    }

    @Test
    void neighbouringPortsStayApart() {
        float[] ports = new float[10_000];
        for (int row = 0; row < ports.length; row++) {
            ports[row] = new int[] {53, 80, 443, 443, 3389, 60_000}[row % 6];
        }
        QuantileTransform scale = QuantileTransform.fit(Fixtures.numbers(new int[ports.length], ports), 1_000);
        assertThat(scale.apply(Fixtures.numbers(new int[4], new float[] {442, 443, 444, 445}))
                        .column(0))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void infinityBecomesTheTrainingExtremeAndMissingAFixedNumber() {
        float up = Float.POSITIVE_INFINITY;
        FillTransform fill = FillTransform.fit(Fixtures.numbers(new int[4], new float[] {3, up, 9, Float.NaN}), -1);
        assertThat(fill.apply(Fixtures.numbers(new int[4], new float[] {up, -up, Float.NaN, 99}))
                        .column(0))
                .containsExactly(9, 3, -1, 99);
    }

    @Test
    void scoresAgreeWithScikitLearn() {
        assertClose(KBest.Score.ANOVA_F.of(train), reference("anova_f", double[].class));
        assertClose(KBest.Score.CHI_SQUARED.of(train), reference("chi2", double[].class));
        assertThat(new KBest(KBest.Score.ANOVA_F, 3).select(train))
                .isEqualTo(best(reference("anova_f", double[].class), 3));
        assertThat(new RarestFirst(1).select(train)).isEqualTo(best(reference("rarest_f", double[].class), 1));
    }

    @Test
    void aCategoryScoresAsItsBestValueWhateverItsCodes() {
        int[] labels = {0, 0, 0, 1, 1, 1, 0, 0};
        Dataset indicator = Fixtures.numbers(labels, new float[] {0, 0, 1, 1, 1, 1, 0, 0});
        Dataset coded = indicator.withColumns(
                List.of(new Feature("x", List.of("a", "b", "c"))), new float[][] {{0, 2, 1, 1, 1, 1, 2, 0}});
        assertClose(KBest.Score.ANOVA_F.of(coded), KBest.Score.ANOVA_F.of(indicator));
    }

    @Test
    void rarestFirstKeepsTheFeatureThatOverallScoresMiss() {
        SplittableRandom random = new SplittableRandom(4);
        int[] labels =
                IntStream.range(0, 2_000).map(row -> row < 5 ? 2 : row % 2).toArray();
        float[][] columns = new float[4][labels.length];
        for (int row = 0; row < labels.length; row++) {
            for (int j = 0; j < 4; j++) {
                columns[j][row] = random.nextFloat() + (j < 3 ? Math.min(labels[row], 1) : labels[row] / 2);
            }
        }
        Dataset data = Fixtures.numbers(labels, columns);
        assertThat(new KBest(KBest.Score.ANOVA_F, 2).select(data)).doesNotContain(3);
        assertThat(new RarestFirst(2).select(data)).hasSize(2).contains(3);
        Recipe recipe = Recipe.DEFAULT.with(
                Map.of("oversample_to", "1000", "features", "1", "selector", "rarest_first", "scaling", "minmax"));
        assertThat(recipe.fit(data, FitContext.of(1))
                        .trainingRows(CategoryEncoding.CODES)
                        .features())
                .containsExactly(Feature.number("x3"));
    }

    @Test
    void vifAgreesWithStatsmodels() {
        assertClose(VifElimination.factors(train), reference("vif", double[].class));
        assertThat(new VifElimination(5).select(train)).isEqualTo(reference("vif_under_5", int[].class));
    }

    @Test
    void vifDropsExactCombinationsAndConstants() {
        float[] sum = train.column(0).clone();
        for (int row = 0; row < sum.length; row++) {
            sum[row] += train.value(row, 1);
        }
        Dataset data = Fixtures.numbers(
                train.labels(),
                train.column(0),
                train.column(0),
                new float[sum.length],
                train.column(1),
                sum,
                train.column(6));
        assertThat(new VifElimination(40).select(data)).containsExactly(0, 3, 5);
    }

    @Test
    void theCorrelationFilterCutsWhereNumpySays() {
        double strongest = reference("correlations", double[][].class)[1][5];
        assertThat(new CorrelationFilter(strongest + 1e-7).select(train)).containsExactly(0, 1, 2, 3, 4, 5, 6);
        assertThat(new CorrelationFilter(strongest - 1e-7).select(train)).containsExactly(0, 1, 2, 3, 4, 6);
    }

    private static int[] best(double[] scores, int k) {
        return Arrays.stream(Indices.sortedBy(scores.length, j -> -scores[j]))
                .limit(k)
                .sorted()
                .toArray();
    }

    private static void assertClose(double[] actual, double[] expected) {
        assertThat(actual).hasSameSizeAs(expected);
        IntStream.range(0, expected.length)
                .forEach(j -> assertThat(actual[j]).isCloseTo(expected[j], withinPercentage(1e-5)));
    }
}

package org.sluice.experiments.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;
import org.sluice.core.detect.Detector;
import org.sluice.core.learn.Learner;
import org.sluice.core.metrics.PrecisionRecall;
import org.sluice.core.metrics.ScoreTally;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;
import org.sluice.pipelines.Recipe;

class AnalysesTest {
    private static final List<String> CLASSES = List.of("a", "b");
    private static final Refit TREE = (rows, seed) -> Detector.fit(Recipe.DEFAULT, Learner.named("cart"), rows, seed);

    @Test
    void averagePrecisionMatchesScikitLearn() {
        PrecisionRecall curve =
                curve(new int[] {1, 0, 1, 1, 0, 0, 1, 0}, new float[] {.99f, .9f, .8f, .6f, .6f, .3f, .001f, 0});
        assertThat(curve.averagePrecision()).isCloseTo(0.709524, within(1e-6));
        assertThat(curve.recall()).containsExactly(.25f, .5f, .75f, 1);
        assertThat(curve.precision()).containsExactly(1, .667f, .6f, .571f);
    }

    @Test
    void lossSplitsIntoBiasAndVariance() {
        // Row 0 is unbiased and one refit strays. Row 1 is biased, and one refit strays to the truth.
        int[][] predictions = {{0, 2}, {0, 2}, {0, 2}, {1, 1}};
        BiasVariance parts = BiasVariance.decompose(new int[] {0, 1}, predictions, new int[] {900, 100, 0});
        assertThat(parts.balanced()).isEqualTo(new BiasVariance.Parts(0.5, 0.5, 0.25));
        assertThat(parts.plain().bias()).isCloseTo(0.1, within(1e-12));
        assertThat(parts.plain().netVariance()).isCloseTo(0.9 * 0.25 - 0.1 * 0.25, within(1e-12));
    }

    @Test
    void aNearestNeighbourHasMoreVarianceThanAStump() {
        Refit stump = (rows, seed) ->
                Detector.fit(Recipe.DEFAULT, Learner.named("cart").with("max_depth", 1), rows, seed);
        Refit nearest = (rows, seed) ->
                Detector.fit(Recipe.DEFAULT, Learner.named("knn").with("k", 1), rows, seed);
        assertThat(BiasVariance.measure(nearest, split(0.3), 8, 1).plain().variance())
                .isGreaterThan(2
                        * BiasVariance.measure(stump, split(0.3), 8, 1).plain().variance());
    }

    @Test
    void theCurvesMeetWhereTheyStayClose() {
        LearningCurve.Point close = new LearningCurve.Point(10, 0.5, 0.5);
        LearningCurve.Point apart = new LearningCurve.Point(20, 1, 0.9);
        assertThat(new LearningCurve(List.of(close, apart, new LearningCurve.Point(40, 0.95, 0.945))).convergedAt())
                .hasValue(40);
        assertThat(new LearningCurve(List.of(close, apart)).convergedAt()).isEmpty();
        assertThat(LearningCurve.measure(TREE, split(0.05), 1).points().stream().map(LearningCurve.Point::rows))
                .containsExactly(16, 32, 64, 126, 250, 500, 1000);
    }

    @Test
    void shufflingTheOnlyUsefulColumnLeavesChance() {
        Map<String, Double> falls =
                Importances.byPermutation(TREE, split(0.05), 1).byFeature();
        assertThat(falls.keySet()).containsExactly("signal", "noise");
        assertThat(falls.get("signal")).isCloseTo(0.5, within(0.05));
        assertThat(falls.get("noise")).isZero();
    }

    private static Split split(double spread) {
        SplittableRandom random = new SplittableRandom(1);
        int[] labels = IntStream.range(0, 2_000).map(row -> row % 2).toArray();
        float[][] columns = new float[2][labels.length];
        for (int row = 0; row < labels.length; row++) {
            columns[0][row] = random.nextFloat();
            columns[1][row] = (float) (labels[row] + spread * random.nextGaussian());
        }
        Schema schema = Schema.of(List.of(Feature.number("noise"), Feature.number("signal")), CLASSES);
        return Splitter.RANDOM.holdOut(Dataset.of(schema, columns, labels), 0.5, 1);
    }

    private static PrecisionRecall curve(int[] truth, float[] scores) {
        float[] values = new float[2 * scores.length];
        for (int row = 0; row < scores.length; row++) {
            values[2 * row] = 1 - scores[row];
            values[2 * row + 1] = scores[row];
        }
        Dataset rows = Dataset.of(Schema.of(List.of(), CLASSES), new float[0][], truth);
        ScoreTally tally = new ScoreTally(rows, CLASSES, Set.copyOf(CLASSES), false);
        tally.add(rows, truth, values, new float[0]);
        return tally.curves().get("b");
    }
}

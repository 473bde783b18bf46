package org.sluice.cascade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.learn.StageSummary;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;

class CascadesTest {
    private static final Dataset TRAIN = Problems.withRareCorner(6000, 1);
    private static final Dataset TEST = Problems.withRareCorner(10_000, 2);

    @Test
    void canidLearnsABoundaryThatIsNotLinear() {
        Model model = Learner.named("canid").fit(TRAIN, 1);
        assertThat(Metric.ACCURACY.of(Problems.score(model, TEST))).isGreaterThan(0.97);
        assertThat(model.classifier().stages().get(0).rowsIn()).isEqualTo(6000);
    }

    @Test
    void plainAccuracyPicksTheRarestClassFirst() {
        assertThat(Learner.named("canid")
                        .with("select", "accuracy")
                        .fit(TRAIN, 1)
                        .classifier()
                        .stages()
                        .get(0)
                        .label())
                .isEqualTo(2);
    }

    @Test
    void canidSaysWhenItLeavesRowsOut() {
        List<String> notes = new ArrayList<>();
        Model model = Learner.named("canid")
                .with("train_fraction", 0.1)
                .fit(TRAIN, new FitContext(1, Device.CPU, notes::add));
        assertThat(model.classifier().stages().get(0).rowsIn()).isEqualTo(600);
        assertThat(notes).singleElement().asString().contains("600 of 6,000");
    }

    @Test
    void theCascadeFindsTheRareClass() {
        ConfusionMatrix matrix = Problems.score(Learner.named("cascade").fit(TRAIN, 1), TEST);
        assertThat(matrix.recall(2)).isGreaterThan(0.9);
        assertThat(matrix.precision(2)).isGreaterThan(0.75);
        assertThat(Metric.ACCURACY.of(matrix)).isGreaterThan(0.97);
    }

    @Test
    void theCascadeFindsAnAttackThatLivesAtOneValue() {
        Function<Long, Dataset> flows =
                seed -> Problems.of(8000, 10, 2, seed, x -> Math.abs(x[3] - 0.4) < 0.002 ? 1 : 0);
        ConfusionMatrix matrix = Problems.score(Learner.named("cascade").fit(flows.apply(1L), 1), flows.apply(2L));
        assertThat(matrix.recall(1)).isGreaterThan(0.85);
        assertThat(matrix.precision(1)).isGreaterThan(0.5);
    }

    /** In training the attack has a quirk that tells it apart at once. Later it has only its other, fainter signs. */
    @Test
    void noisyCopiesKeepTheCascadeFromLeaningOnOneFeature() {
        Dataset train = faintAttack(4000, 6, 1, true);
        Dataset later = faintAttack(2000, 200, 2, false);
        Learner cascade = Learner.named("cascade").with("last_members", 0);
        ConfusionMatrix with = Problems.score(cascade.fit(train, 1), later);
        ConfusionMatrix without = Problems.score(cascade.with("noise_rows", 0).fit(train, 1), later);
        assertThat(with.recall(1)).isGreaterThan(without.recall(1) + 0.3);
        assertThat(with.recall(0)).isGreaterThan(0.99);
    }

    private static Dataset faintAttack(int rows, int attacks, long seed, boolean quirk) {
        Dataset uniform = Problems.of(rows, 12, 2, seed, x -> 0);
        float[][] columns = uniform.columns();
        int[] labels = new int[rows];
        for (int row = 0; row < attacks; row++) {
            labels[row] = 1;
            for (int feature = 1; feature < columns.length; feature++) {
                columns[feature][row] = 0.75f + columns[feature][row] / 4;
            }
            columns[0][row] += quirk ? 1 : 0;
        }
        return Dataset.of(uniform.schema(), columns, labels);
    }

    @Test
    void matrixProductsGiveTheSameProbabilities() {
        Classifier chain = Learner.named("cascade").fit(TRAIN, 1).classifier();
        Classifier matrices = chain.on(Device.CPU).orElseThrow();

        for (Dataset rows : List.of(TEST, TEST.slice(0, 1).dense())) {
            assertThat(matrices.probabilities(rows)).containsExactly(chain.probabilities(rows), within(1e-4f));
        }
        assertThat(matrices.stages()).isEqualTo(chain.stages());
    }

    @Test
    void eachStageLosesTheRowsOfTheClassBeforeIt() {
        List<StageSummary> stages =
                Learner.named("cascade").fit(TRAIN, 1).classifier().stages();
        int firstClassRows = TRAIN.classCounts()[stages.get(0).label()];
        assertThat(stages)
                .extracting(StageSummary::rowsIn)
                .containsExactly(6000, 6000 - firstClassRows, TRAIN.classCounts()[0]);
        assertThat(stages.get(0).rowsFiltered()).isCloseTo(firstClassRows, within(60));
    }

    /** Each run starts cold, so the two fits of one run also compare interpreted with compiled code. */
    @Test
    void fitsAreTheSameColdWarmAndAtEveryVectorWidth() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process narrow = new ProcessBuilder(
                        java,
                        "--add-modules=jdk.incubator.vector",
                        "-XX:MaxVectorSize=16",
                        "-cp",
                        System.getProperty("java.class.path"),
                        CascadesTest.class.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(new String(narrow.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
                .containsExactly(fingerprint(), fingerprint());
    }

    public static void main(String[] args) {
        System.out.println(fingerprint());
        System.out.println(fingerprint());
    }

    private static String fingerprint() {
        return Stream.of("canid", "cascade")
                .map(name -> Arrays.hashCode(Learner.named(name)
                        .fit(TRAIN.slice(0, 2000), 1)
                        .probabilities(TEST)
                        .values()))
                .toList()
                .toString();
    }
}

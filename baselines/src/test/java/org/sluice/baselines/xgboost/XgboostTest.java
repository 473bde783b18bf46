package org.sluice.baselines.xgboost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.baselines.Samples;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.learn.Probabilities;

class XgboostTest {
    @ParameterizedTest
    @CsvSource({"2, 3", "4, 6", "3, 0"})
    void predictsAsTheNativeBoosterDoes(int classes, int depth) throws XGBoostError {
        Dataset train = Samples.noisy(4000, 6, classes, 1);
        Dataset test = Samples.noisy(700, 6, classes, 2);
        Learner learner = Learner.named("xgboost")
                .with(Map.of("trees", "8", "class_weight_power", "0.5", "min_child_weight", "0.1"))
                .with("max_depth", depth);
        DMatrix matrix = new DMatrix(train.rowMajor(0, 4000), 4000, 6, Float.NaN);
        float[] labels = new float[4000];
        IntStream.range(0, 4000).forEach(row -> labels[row] = train.labels()[row]);
        matrix.setLabel(labels);
        matrix.setWeight(ClassWeights.perRow(train, 0.5));
        Map<String, Object> options = BoosterOptions.of(learner.settings(), classes, 1, Device.CPU);
        Booster booster = XGBoost.train(matrix, options, 8, Map.of(), null, null);
        float[][] expected = booster.inplace_predict(test.rowMajor(0, 700), 700, 6, Float.NaN);
        Map<String, Double> gains = booster.getScore("", "total_gain");
        booster.dispose();
        matrix.dispose();

        Model model = learner.fit(train, 1);
        Probabilities actual = model.probabilities(test);
        for (int row = 0; row < 700; row++) {
            assertThat(actual.get(row, classes - 1)).isCloseTo(expected[row][expected[row].length - 1], within(1e-5f));
        }
        double total = gains.values().stream().mapToDouble(gain -> gain).sum();
        assertThat(model.classifier().featureImportances().orElseThrow()[1])
                .isCloseTo(gains.getOrDefault("f1", 0.0) / total, within(1e-4));
    }

    @ParameterizedTest
    @CsvSource({"2, 0.5", "2, 1", "4, 0", "4, 0.5", "4, 1", "7, 1"})
    void theStartingMarginsDoNotDependOnTheNumberOfThreads(int classes, double power) {
        Learner learner = Learner.named("xgboost").with("trees", 1).with("class_weight_power", power);
        Dataset train = Samples.noisy(5000, 3, classes, 1);
        Supplier<float[]> intercepts =
                () -> ((BoostedTrees) learner.fit(train, 1).classifier()).intercepts();

        assertThat(Parallel.withThreads(3, intercepts)).isEqualTo(Parallel.withThreads(1, intercepts));
    }

    @Test
    void refusesAGpuThatItCannotUse() {
        assertThatThrownBy(() -> Learner.named("xgboost")
                        .fit(Samples.noisy(50, 3, 3, 1), new FitContext(1, new Device(99), Monitor.SILENT)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cannot use cuda:99");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void theGpusWayOfPredictingAgreesAfterAnyNumberOfRounds(int classes) {
        Dataset train = Samples.noisy(900, 6, classes, 1);
        Dataset test = Samples.noisy(300, 6, classes, 2);
        Learner learner = Learner.named("xgboost").with("trees", 9);
        NativeScoring scoring =
                new NativeScoring(NativeTraining.fit(train, learner.settings(), FitContext.of(1)), classes, Device.CPU);
        int[] rounds = {9, 2, 5};
        float[][] actual = new float[3][];

        scoring.predict(test, rounds, (values, i) -> actual[i] = values);

        for (int i = 0; i < rounds.length; i++) {
            assertThat(actual[i])
                    .containsExactly(
                            learner.with("trees", rounds[i])
                                    .fit(train, 1)
                                    .probabilities(test)
                                    .values(),
                            within(1e-5f));
        }
        assertThat(scoring.probabilities(test)).isEqualTo(actual[0]);
    }

    /** Asked for a card that it lacks, the library trains on the CPU, and the matrix is kept as on a card. */
    @Test
    void aKeptMatrixGivesTheSameTreesAsAFreshOne() {
        Dataset train = Samples.noisy(900, 6, 3, 1);
        Learner learner = Learner.named("xgboost").with("trees", 3);
        learner.start(Device.CPU);
        for (Learner next : List.of(
                learner,
                learner.with("max_depth", 2),
                learner.with("bins", 8),
                learner.with("class_weight_power", 0))) {
            assertThat(NativeTraining.fit(train, next.settings(), new FitContext(1, new Device(99), Monitor.SILENT)))
                    .isEqualTo(NativeTraining.fit(train, next.settings(), FitContext.of(1)));
        }
    }
}

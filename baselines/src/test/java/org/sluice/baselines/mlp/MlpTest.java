package org.sluice.baselines.mlp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.deeplearning4j.util.CrashReportingUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nd4j.linalg.factory.Nd4j;
import org.sluice.baselines.Samples;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;

class MlpTest {
    private static final Dataset TRAIN = Samples.noisy(700, 7, 3, 1);
    private static final Dataset TEST = Samples.noisy(150, 7, 3, 2);

    @ParameterizedTest
    @CsvSource({"relu, 40x9, 64", "sigmoid, 20, 33", "tanh, 17x5x33, 600"})
    void fusedStepsEqualDl4jsOwn(String activation, String hidden, String batch) {
        Learner learner = Learner.named("mlp")
                .with(Map.of("activation", activation, "hidden", hidden, "batch", batch))
                .with(Map.of("epochs", "4", "patience", "0", "l2", "0.01", "learning_rate", "0.01"));
        Model fused = learner.fit(TRAIN, 1);
        float[] stock = learner.with("optimizer", "nd4j")
                .fit(TRAIN, 1)
                .probabilities(TEST)
                .values();
        assertThat(fused.probabilities(TEST).values()).containsExactly(stock, within(1e-4f));

        float[] fromNetwork = ((Perceptron) fused.classifier())
                .toNetwork()
                .output(Nd4j.create(TEST.rowMajor(0, 150), 150, 7))
                .dup('c')
                .data()
                .asFloat();
        assertThat(fused.probabilities(TEST).values()).containsExactly(fromNetwork, within(1e-5f));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 9000})
    void theGpusWayOfPredictingAgrees(int rows) {
        Classifier fitted = Learner.named("mlp").with("epochs", 2).fit(TRAIN, 1).classifier();
        Dataset test = Samples.noisy(9000, 7, 3, 2).slice(0, rows).dense();

        assertThat(fitted.on(Device.CPU).orElseThrow().probabilities(test))
                .containsExactly(fitted.probabilities(test), within(1e-5f));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 699", "7, 699"})
    void residentRowsServeOneFeatureAndBatchesOfOneRow(int width, int batch) {
        Dataset train = Samples.noisy(700, width, 3, 1);
        Learner learner = Learner.named("mlp")
                .with(Map.of("hidden", "5", "epochs", "1", "patience", "0"))
                .with("batch", batch);

        assertThat(learner.with("optimizer", "nd4j")
                        .fit(train, 1)
                        .probabilities(train)
                        .values())
                .containsExactly(learner.fit(train, 1).probabilities(train).values(), within(1e-3f));
    }

    @Test
    void largeBatchesGiveTheSameModelOnAnyNumberOfThreads() {
        Learner learner = Learner.named("mlp").with("batch", 600).with("epochs", 3);
        Supplier<float[]> fit = () -> learner.fit(TRAIN, 1).probabilities(TEST).values();
        assertThat(Parallel.withThreads(3, fit)).isEqualTo(Parallel.withThreads(1, fit));
    }

    @Test
    void stopsEarlyUnlessPatienceIsZero() {
        Learner learner = Learner.named("mlp").with("epochs", 120).with("learning_rate", 0.02);
        assertThat(epochsRun(learner.with("patience", 2))).isBetween(3L, 60L);
        assertThat(epochsRun(learner.with("patience", 0))).isEqualTo(120);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "64x", "0", "64,32", "99999"})
    void refusesBadLayers(String hidden) {
        assertThatThrownBy(() -> Learner.named("mlp").with("hidden", hidden))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("128x64");
    }

    private static long epochsRun(Learner learner) {
        AtomicLong epochs = new AtomicLong();
        learner.fit(TRAIN, new FitContext(1, Device.CPU, new Monitor() {
            @Override
            public void note(String message) {}

            @Override
            public Task task(String title, long total) {
                return epochs::addAndGet;
            }
        }));
        return epochs.get();
    }

    @Test
    void runningOutOfMemoryWouldLeaveNoDumpFile() {
        Learner.named("mlp").start(Device.CPU);
        assertThat(CrashReportingUtil.isCrashDumpsEnabled()).isFalse();
    }
}

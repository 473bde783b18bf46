package org.sluice.cascade.canid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sluice.cascade.Problems;
import org.sluice.cascade.filter.Examples;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.device.Device;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;

class CanidTest {
    private static final Learner CANID =
            Learner.named("canid").with("hidden", 6).with("passes", 4);

    /** Each class sits at its own corner of a cube. */
    private static Dataset corners(int rows, int classes, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] labels = IntStream.range(0, rows).map(row -> row % classes).toArray();
        float[][] columns = new float[6][rows];
        for (int bit = 0; bit < columns.length; bit++) {
            for (int row = 0; row < rows; row++) {
                columns[bit][row] = (float) (0.8 * ((labels[row] >> bit) & 1) + random.nextDouble(0.2));
            }
        }
        return Dataset.of(Problems.of(0, columns.length, classes, seed, x -> 0).schema(), columns, labels);
    }

    @Test
    void reachesEveryOneOfManyClasses() {
        List<String> notes = new ArrayList<>();
        Model model = CANID.fit(corners(1800, 60, 1), new FitContext(1, Device.CPU, notes::add));
        assertThat(Metric.BALANCED_ACCURACY.of(Problems.score(model, corners(1800, 60, 2))))
                .isGreaterThan(0.97);
        assertThat(notes).isEmpty();
    }

    @Test
    void namesTheClassesThatItsDepthLimitLeavesUnreached() {
        List<String> notes = new ArrayList<>();
        Dataset train = corners(800, 8, 1);
        Model model = CANID.with("max_depth", 2).fit(train, new FitContext(1, Device.CPU, notes::add));
        List<String> never = new ArrayList<>(model.classes());
        Arrays.stream(model.probabilities(train).mostProbable())
                .forEach(label -> never.remove(model.classes().get(label)));
        assertThat(never).hasSize(4);
        assertThat(notes)
                .singleElement()
                .asString()
                .contains("canid.max_depth", "4 of its 8 classes")
                .endsWith(String.join(", ", never) + ".");
    }

    @Test
    void samplesKeepARareClassAndTheSameModelOnAnyNumberOfThreads() {
        Dataset train = Problems.withRareCorner(12_000, 1);
        Dataset test = Problems.withRareCorner(10_000, 2);
        Learner sampling = Learner.named("canid").with("sample_rows", 1000).with("candidates", 2);
        Model model = Parallel.withThreads(3, () -> sampling.fit(train, 1));
        ConfusionMatrix matrix = Problems.score(model, test);
        assertThat(Metric.ACCURACY.of(matrix)).isGreaterThan(0.97);
        assertThat(matrix.recall(2))
                .isGreaterThan(Problems.score(sampling.with("sample_rows", 0).fit(train, 1), test)
                                .recall(2)
                        - 0.1);
        assertThat(Parallel.withThreads(1, () -> sampling.fit(train, 1))
                        .probabilities(test)
                        .values())
                .isEqualTo(model.probabilities(test).values());
    }

    @Test
    void aSampleKeepsTheHardRowsAndWeighsTheOthersForAll() {
        Dataset train = corners(1000, 2, 1);
        int[] rows = Indices.range(0, 1000);
        float[] outputs = new float[1000];
        for (int row : rows) {
            outputs[row] = (row % 2 == 1 ? 9 : -9) * (row < 10 ? -1 : 1);
        }
        HardRows hard = HardRows.unknown(2)[1].after(train, rows, outputs);
        assertThat(hard.wrong().stream().toArray()).isEqualTo(Indices.range(0, 10));
        Examples sample = hard.sample(train, rows, 100, 1);
        assertThat(sample.rows()).hasSize(34).doesNotHaveDuplicates().contains(Indices.range(0, 10));
        float[] costs = sample.dataset().weights();
        // 12 rows stand for each side's 495 easy ones, and the 34 costs have a mean of 1.
        for (int i = 0; i < costs.length; i++) {
            assertThat(costs[i]).isCloseTo((sample.rows()[i] < 10 ? 1 : 495 / 12f) * 34 / 1000, within(1e-6f));
        }
    }

    @Test
    void progressCountsTheFilters() {
        List<Long> steps = new ArrayList<>();
        Monitor monitor = new Monitor() {
            @Override
            public void note(String message) {}

            @Override
            public Task task(String title, long total) {

                return steps::add;
            }
        };
        Model model = CANID.fit(corners(800, 8, 1), new FitContext(1, Device.CPU, monitor));
        assertThat(steps).containsOnly(1L).hasSameSizeAs(model.classifier().stages());
    }
}

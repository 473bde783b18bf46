package org.sluice.baselines.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.baselines.Samples;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.learn.ModelOutput;

class TreeGrowerTest {
    private static final Learner UNPRUNED =
            Learner.named("cart").with("ccp_alpha", 0).with("class_weight_power", 1);

    @ParameterizedTest
    @CsvSource({"GINI, 1, 3000", "ENTROPY, 1, 3000", "GINI, 7, 3000", "ENTROPY, 40, 70000"})
    void everySplitIsAsGoodAsAnExhaustiveSearchFinds(Criterion criterion, int minLeaf, int size) {
        Dataset train = Samples.noisy(size, 4, 5, size + minLeaf);
        SplittableRandom random = new SplittableRandom(1);
        for (int row = 0; row < size; row++) {
            // Mostly zeros of both signs, with heavy tails on both sides.
            train.column(2)[row] = random.nextInt(3) > 0
                    ? (random.nextBoolean() ? 0f : -0f)
                    : (float) Math.pow(30 * (train.column(2)[row] - 0.5), 25);
        }
        long[] weights = random.longs(size, 1, 1000).toArray();
        TreeOptions options = new TreeOptions(criterion, minLeaf, 4, new Cut(size > 5000 ? 3 : 99, 0));
        Splits splits = TreeGrower.grow(TreeData.of(train), options, row -> weights[row], 1)
                .tree()
                .splits();
        assertThat(splits.size()).isGreaterThan(10);
        splits.route(train.columns(), Indices.range(0, size), new int[size], (node, reached, from, to) -> {
            if (!splits.isLeaf(node)) {
                int[] rows = Arrays.copyOfRange(reached, from, to);
                double lowest = IntStream.range(0, 4)
                        .mapToObj(feature -> costs(train, feature, rows, weights, options))
                        .flatMap(costs -> costs.values().stream())
                        .min(Double::compare)
                        .orElseThrow();
                double chosen = costs(train, splits.feature(node), rows, weights, options)
                        .floorEntry(splits.threshold(node))
                        .getValue();
                assertThat(chosen).isCloseTo(lowest, within(1e-5));
            }
        });
    }

    /** The cost of splitting just above each value. */
    private static TreeMap<Float, Double> costs(
            Dataset train, int feature, int[] rows, long[] weights, TreeOptions options) {
        float[] column = train.column(feature);
        int[] order = Arrays.stream(Indices.sortedBy(rows.length, i -> column[rows[i]]))
                .map(i -> rows[i])
                .toArray();
        long[] left = new long[5];
        long[] right = new long[5];
        Arrays.stream(rows).forEach(row -> right[train.labels()[row]] += weights[row]);
        TreeMap<Float, Double> costs = new TreeMap<>();
        for (int i = 0; i < rows.length - options.minLeaf(); i++) {
            left[train.labels()[order[i]]] += weights[order[i]];
            right[train.labels()[order[i]]] -= weights[order[i]];
            if (i + 1 >= options.minLeaf() && column[order[i]] < column[order[i + 1]]) {
                costs.put(
                        column[order[i]] + 0f,
                        options.criterion().cost(left, 0, 5)
                                + options.criterion().cost(right, 0, 5));
            }
        }
        return costs;
    }

    @Test
    void findsAnAttackAtOneValueAmongMoreThanItHasCodesFor() {
        float[] ports = new float[200_000];
        int[] labels = new int[ports.length];
        IntStream.range(0, ports.length).forEach(row -> ports[row] = row);
        labels[31_337] = 1;
        Dataset train = Samples.of(new float[][] {ports}, labels);
        Model model = UNPRUNED.with("max_depth", 2).fit(train, 1);
        assertThat(model.probabilities(train).mostProbable()).isEqualTo(labels);
    }

    @Test
    void separatesNeighbouringAndExtremeFloats() {
        float[] values = {-Float.MAX_VALUE, -Float.MIN_VALUE, 0, Float.MIN_VALUE, 1, Math.nextUp(1f), Float.MAX_VALUE};
        Dataset train = Samples.of(new float[][] {values}, 0, 1, 0, 1, 0, 1, 0);
        Model model = UNPRUNED.fit(train, 1);
        assertThat(model.probabilities(train).mostProbable()).isEqualTo(train.labels());
    }

    @Test
    void aTreeLargeEnoughToShareOutIsTheSameOnAnyNumberOfThreads() {
        Dataset train = Samples.noisy(30_000, 12, 4, 1);
        Supplier<byte[]> fit = () -> {
            ModelOutput out = new ModelOutput();
            UNPRUNED.fit(train, 1).write(out);
            return out.toByteArray();
        };
        assertThat(Parallel.withThreads(3, fit)).isEqualTo(Parallel.withThreads(1, fit));
    }

    @Test
    void eachAlphaOfThePathPrunesMoreUntilOnlyTheRootIsLeft() {
        Dataset train = Samples.noisy(400, 4, 3, 1);
        Learner cart = UNPRUNED.with("min_leaf", 5);
        List<Integer> sizes = Arrays.stream(Cart.alphaPath(train, cart.settings(), 1))
                .mapToObj(alpha -> (TreeEnsemble)
                        cart.with("ccp_alpha", alpha).fit(train, 1).classifier())
                .map(model -> model.trees().get(0).splits().size())
                .toList();
        assertThat(sizes)
                .hasSizeGreaterThan(10)
                .doesNotHaveDuplicates()
                .isSortedAccordingTo(Comparator.reverseOrder())
                .endsWith(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bothBootstrapsGiveEachRowItsWeightOnAverage(boolean byWeight) {
        float[] weights = {0.1f, 0, 2.5f, 0.3f, 1.4f, 0.7f};
        Bootstrap bootstrap = new Bootstrap(weights, byWeight);
        List<IntToDoubleFunction> samples =
                LongStream.range(0, 5000).mapToObj(bootstrap::draw).toList();
        for (int row : Indices.range(0, weights.length)) {
            double mean = samples.stream()
                    .mapToDouble(sample -> sample.applyAsDouble(row))
                    .average()
                    .orElseThrow();
            assertThat(mean).isCloseTo(weights[row], within(0.15 * weights[row] + 1e-9));
        }
    }
}

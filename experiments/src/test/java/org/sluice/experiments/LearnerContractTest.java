package org.sluice.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.learning.config.Adam;
import org.sluice.baselines.network.Network;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Engine;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.Probabilities;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.core.metrics.Tally;
import org.sluice.core.split.Splitter;

/** What every learner on the class path must do. */
public class LearnerContractTest {
    private static final Dataset TRAIN = Blobs.of(8, 1, 600, 150, 40, 12);
    private static final Dataset TEST = Blobs.of(8, 2, 100, 100, 100, 100);

    /** {@code dl4j} has a graph, so that DL4J's own steps are held to the contract too. */
    public static Stream<Learner> learners() {
        return Learner.names().stream().map(name -> name.equals("dl4j") ? graph() : Learner.named(name));
    }

    static Stream<Learner> namingAttacks() {
        return learners().filter(learner -> !learner.algorithm().learnsFromBenignRowsOnly());
    }

    static Learner graph() {
        return Network.ofGraph((features, classes) -> new NeuralNetConfiguration.Builder()
                        .updater(new Adam(0.03))
                        .graphBuilder()
                        .addInputs("row")
                        .addLayer(
                                "deep",
                                new DenseLayer.Builder()
                                        .nOut(16)
                                        .activation(Activation.TANH)
                                        .dropOut(0.95)
                                        .build(),
                                "row")
                        .addLayer(
                                "out",
                                new OutputLayer.Builder()
                                        .nOut(classes)
                                        .activation(Activation.SOFTMAX)
                                        .build(),
                                "deep",
                                "row")
                        .setOutputs("out")
                        .build())
                .learner()
                .with("epochs", 20);
    }

    @ParameterizedTest
    @MethodSource("namingAttacks")
    void learnsSeparatedClassesHoweverRare(Learner learner) {
        Model model = learner.fit(TRAIN, 1);
        Probabilities probabilities = model.probabilities(TEST);
        ConfusionMatrix matrix = new Tally(TEST.schema(), model.classes())
                .add(TEST.labels(), probabilities.mostProbable(), row -> 1)
                .matrix();
        assertThat(Metric.BALANCED_ACCURACY.of(matrix)).isGreaterThan(0.85);
        assertDistributions(probabilities);
    }

    @ParameterizedTest
    @MethodSource("learners")
    void sameSeedGivesSameModelOnAnyNumberOfThreads(Learner learner) {
        Supplier<float[]> fitAndPredict =
                () -> learner.fit(TRAIN, 7).probabilities(TEST).values();
        float tolerance = learner.engine() == Engine.ND4J ? 1e-3f : 0;
        assertThat(Parallel.withThreads(3, fitAndPredict))
                .containsExactly(Parallel.withThreads(1, fitAndPredict), within(tolerance));
    }

    @ParameterizedTest
    @MethodSource("learners")
    void saveAndLoadKeepPredictions(Learner learner) {
        Model model = learner.fit(TRAIN, 3);
        ModelOutput out = new ModelOutput();
        model.write(out);
        Model loaded = Model.read(new ModelInput(out.toByteArray()));
        assertThat(loaded.probabilities(TEST).values())
                .containsExactly(model.probabilities(TEST).values());
        assertThat(loaded.learner().settings()).isEqualTo(learner.settings());
        assertThat(loaded.classifier().stages()).isEqualTo(model.classifier().stages());
    }

    @ParameterizedTest
    @MethodSource("learners")
    void aRowIsPredictedAloneAsAmongOthers(Learner learner) {
        Model model = learner.fit(TRAIN, 3);
        int classes = model.classes().size();
        float[] together = Arrays.copyOfRange(model.probabilities(TEST).values(), 17 * classes, 18 * classes);
        assertThat(model.probabilities(TEST.slice(17, 18)).values()).containsExactly(together, within(1e-5f));
    }

    @ParameterizedTest
    @MethodSource("namingAttacks")
    void oneClassOrOneRowPredictsThatClass(Learner learner) {
        Dataset oneClass = TRAIN.where(row -> TRAIN.labels()[row] == 2);
        for (Dataset train : List.of(oneClass, oneClass.slice(0, 1))) {
            Probabilities probabilities = learner.fit(train, 1).probabilities(TEST);
            assertThat(probabilities.classes()).containsExactly("class2");
            assertThat(probabilities.values()).hasSize(TEST.rows()).containsOnly(1f);
        }
    }

    @ParameterizedTest
    @MethodSource("learners")
    void classesOfOneRowWork(Learner learner) {
        assertDistributions(learner.fit(Blobs.of(8, 1, 1, 1), 1).probabilities(TEST));
        assertDistributions(learner.fit(Blobs.of(8, 1, 50, 1, 0, 2), 1).probabilities(TEST));
    }

    @ParameterizedTest
    @MethodSource("learners")
    void constantColumnsWork(Learner learner) {
        for (int constant : new int[] {3, 8}) {
            float[][] columns = TRAIN.columns().clone();
            Arrays.fill(columns, 0, constant, new float[TRAIN.rows()]);
            assertDistributions(
                    learner.fit(TRAIN.withColumns(TRAIN.features(), columns), 1).probabilities(TEST));
        }
    }

    @ParameterizedTest
    @MethodSource("learners")
    void refusesHeldOutRows(Learner learner) {
        Dataset test = Splitter.RANDOM.holdOut(TRAIN, 0.5, 1).test();
        assertThatThrownBy(() -> learner.fit(test.slice(0, 100).dense(), 1)).hasMessageContaining("held out");
    }

    @ParameterizedTest
    @MethodSource("learners")
    void aHeavierBenignClassIsPredictedMoreOften(Learner learner) {
        assumeTrue(learner.settings().asText().containsKey("benign_weight"), "This learner does not weigh rows");
        int[] shuffled = TRAIN.labels().clone();
        Seeds.shuffleFront(shuffled, shuffled.length / 4, new SplittableRandom(1));
        Dataset noisy = TRAIN.withLabels(TRAIN.classes(), shuffled);
        Function<Double, Long> predictedBenign = weight -> Arrays.stream(learner.with("benign_weight", weight)
                        .fit(noisy, 1)
                        .probabilities(TEST)
                        .mostProbable())
                .filter(label -> label == 0)
                .count();
        assertThat(predictedBenign.apply(20.0)).isGreaterThan(predictedBenign.apply(0.05));
    }

    private static void assertDistributions(Probabilities probabilities) {
        assertThat(probabilities.rows()).isEqualTo(TEST.rows());
        for (int row = 0; row < probabilities.rows(); row++) {
            double sum = 0;
            for (int label = 0; label < probabilities.classes().size(); label++) {
                assertThat(probabilities.get(row, label)).isBetween(0f, 1.0001f);
                sum += probabilities.get(row, label);
            }
            assertThat(sum).isCloseTo(1, within(1e-3));
        }
    }

    @ParameterizedTest
    @MethodSource("learners")
    void aRowAloneGetsWhatItGetsAmongOthers(Learner learner) {
        Model model = learner.fit(TRAIN, 3);
        float[] together = model.probabilities(TEST).values();
        int classes = model.classes().size();
        for (int row = 0; row < TEST.rows(); row += 23) {
            assertThat(model.probabilities(TEST.slice(row, row + 1)).values())
                    .containsExactly(
                            Arrays.copyOfRange(together, row * classes, (row + 1) * classes),
                            within(learner.engine() == Engine.ND4J ? 1e-5f : 0));
        }
    }
}

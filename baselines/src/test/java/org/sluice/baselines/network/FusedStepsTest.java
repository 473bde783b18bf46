package org.sluice.baselines.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Named.named;
import static org.sluice.baselines.network.Designs.adam;
import static org.sluice.baselines.network.Designs.brief;
import static org.sluice.baselines.network.Designs.conv;
import static org.sluice.baselines.network.Designs.dense;
import static org.sluice.baselines.network.Designs.list;
import static org.sluice.baselines.network.Designs.norm;
import static org.sluice.baselines.network.Designs.softmax;

import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.GradientNormalization;
import org.deeplearning4j.nn.conf.MultiLayerConfiguration;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.constraint.MaxNormConstraint;
import org.deeplearning4j.nn.conf.dropout.Dropout;
import org.deeplearning4j.nn.conf.dropout.GaussianNoise;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.DropoutLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.Subsampling1DLayer;
import org.deeplearning4j.nn.conf.layers.recurrent.LastTimeStep;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.activations.impl.ActivationReLU;
import org.nd4j.linalg.learning.config.AdaGrad;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.learning.config.Nesterovs;
import org.nd4j.linalg.learning.config.RmsProp;
import org.nd4j.linalg.learning.config.Sgd;
import org.nd4j.linalg.schedule.ExponentialSchedule;
import org.nd4j.linalg.schedule.ScheduleType;
import org.sluice.baselines.Samples;
import org.sluice.baselines.fused.Fusion;
import org.sluice.baselines.fused.Target;
import org.sluice.baselines.wiring.Blueprint;
import org.sluice.baselines.wiring.Wiring;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.Learner;

/** Holds the fused operations to stock DL4J. */
class FusedStepsTest {
    private static final Dataset TRAIN = Samples.noisy(430, 11, 3, 1);
    private static final Dataset TEST = Samples.noisy(150, 11, 3, 2);

    static Stream<Named<MultiLayerConfiguration>> fusible() {
        Layer pool = new Subsampling1DLayer.Builder(3, 2).build();
        return Stream.of(
                        list(sgd().l2(0.01), dense(40), dense(9)),
                        list(adam().updater(new Nesterovs(0.1, 0.8)), dense(17)),
                        list(adam().updater(new RmsProp(0.01)).activation(Activation.SIGMOID), dense(17)),
                        list(
                                adam().updater(new Adam(new ExponentialSchedule(ScheduleType.EPOCH, 0.02, 0.5))),
                                dense(5)),
                        list(sgd().l2(0.01), norm(), dense(20), norm(), new ActivationLayer(Activation.RELU), dense(6)),
                        list(
                                sgd(),
                                new ActivationLayer(Activation.SIGMOID),
                                dense(8),
                                new ActivationLayer(Activation.TANH)),
                        list(sgd().l2(0.01), conv(3, 1, 5), pool, dense(7)),
                        list(sgd().convolutionMode(ConvolutionMode.Same), conv(4, 2, 16), conv(2, 1, 19), pool),
                        list(sgd(), conv(3, 1, 6), norm(), conv(2, 2, 4), new GlobalPoolingLayer.Builder().build()),
                        list(sgd().l2(0.01), new LastTimeStep(lstm(3, 5))),
                        list(sgd(), lstm(4, 18), dense(5), lstm(0, 16)),
                        list(sgd(), conv(3, 1, 4), pool, new LastTimeStep(lstm(0, 6))))
                .map(layers -> layers.layer(softmax()).build())
                .map(configuration -> named(Network.of(configuration).title(), configuration));
    }

    @ParameterizedTest
    @MethodSource("fusible")
    void stepsAndPredictionsEqualDl4jsOwn(MultiLayerConfiguration configuration) {
        assertThat(isFused(configuration.clone())).isTrue();
        assertEqualsStock(brief(Network.of(configuration), 3));
    }

    @Test
    void soDoThoseOfCnnAndLstm() {
        for (String name : new String[] {"cnn", "lstm"}) {
            assertEqualsStock(Learner.named(name).with(Map.of("epochs", "2", "patience", "0")));
        }
    }

    @Test
    void whatTheyWouldNotDoExactlyIsLeftToDl4j() {
        assertThat(Stream.of(
                        adam().l1(0.1),
                        adam().l2Bias(0.1),
                        adam().weightDecay(0.1),
                        adam().updater(new AdaGrad()),
                        adam().biasUpdater(new Sgd(0.1)),
                        adam().activation(new ActivationReLU(6.0, 0.0, 0.1)),
                        adam().dropOut(new GaussianNoise(0.1)),
                        adam().constrainWeights(new MaxNormConstraint(1, 1)),
                        adam().miniBatch(false),
                        adam().gradientNormalization(GradientNormalization.ClipL2PerLayer)))
                .noneMatch(common -> isFused(list(common, dense(4), softmax()).build()));
    }

    /** The masks differ, so only the trained models can agree. Strong dropout moves them far from one without it. */
    @Test
    void dropoutRegularisesAsDl4jsDoes() {
        MultiLayerConfiguration dropping = list(
                        sgd().activation(Activation.IDENTITY), dense(12), new DropoutLayer(0.6), softmax())
                .build();
        dropping.getConf(0).getLayer().setIDropout(new Dropout(0.7));
        Learner learner = brief(Network.of(dropping), 60).with("batch", 430);
        float[] stock = predict(learner.with("optimizer", "nd4j"));
        MultiLayerConfiguration plain = list(sgd().activation(Activation.IDENTITY), dense(12), softmax())
                .build();

        assertThat(isFused(dropping)).isTrue();
        assertThat(distance(predict(learner), stock))
                .isLessThan(distance(predict(learner.with("network", Network.of(plain))), stock) / 4);
    }

    private static void assertEqualsStock(Learner learner) {
        Classifier fused = learner.fit(TRAIN, 1).classifier();
        Classifier stock = learner.with("optimizer", "nd4j").fit(TRAIN, 1).classifier();
        assertThat(((FittedNetwork) fused).parameters())
                .containsExactly(((FittedNetwork) stock).parameters(), within(3e-4f));
        assertThat(fused.probabilities(TEST))
                .containsExactly(fused.on(Device.CPU).orElseThrow().probabilities(TEST), within(1e-5f));
    }

    private static boolean isFused(MultiLayerConfiguration configuration) {
        return Fusion.of(Blueprint.of(Wiring.of(configuration), 11, 3), Target.CLASS)
                .isPresent();
    }

    private static float[] predict(Learner learner) {
        return learner.fit(TRAIN, 1).probabilities(TEST).values();
    }

    private static double distance(float[] a, float[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(i -> Math.abs(a[i] - b[i]))
                .sum();
    }

    /** Unlike Adam, it shows a gradient of the wrong size. */
    private static NeuralNetConfiguration.Builder sgd() {
        return adam().updater(new Sgd(0.2));
    }

    private static Layer lstm(int inputs, int units) {
        return new LSTM.Builder().nIn(inputs).nOut(units).build();
    }
}

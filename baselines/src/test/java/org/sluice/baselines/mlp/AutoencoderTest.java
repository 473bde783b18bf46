package org.sluice.baselines.mlp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;
import org.sluice.core.detect.Calibration;
import org.sluice.core.detect.DecisionRule;
import org.sluice.core.detect.Predictions;
import org.sluice.core.device.Device;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.learn.Probabilities;

class AutoencoderTest {
    private static final Learner SMALL =
            Learner.named("autoencoder").with("hidden", "16x2x16").with("epochs", 30);
    private static final Schema SCHEMA = new Schema(
            IntStream.range(0, 5).mapToObj(i -> Feature.number("x" + i)).toList(),
            List.of("attack", "normal"),
            "normal",
            Map.of());

    /** Benign rows lie near the diagonal. Attacks have the same values in each feature, and lie anywhere. */
    private static Dataset flows(int benign, int attacks, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[][] columns = new float[5][benign + attacks];
        for (int row = 0; row < benign + attacks; row++) {
            double shared = random.nextDouble();
            for (float[] column : columns) {
                column[row] = (float) ((row < benign ? shared : random.nextDouble()) + 0.01 * random.nextGaussian());
            }
        }
        return Dataset.of(
                SCHEMA,
                columns,
                IntStream.range(0, benign + attacks)
                        .map(row -> row < benign ? 1 : 0)
                        .toArray());
    }

    private static double flagged(Model model, Dataset rows) {
        return Arrays.stream(model.probabilities(rows).mostProbable()).average().orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 0.1})
    void flagsItsShareOfNewBenignRowsAndNearlyAllOthers(double rate) {
        Model model = SMALL.with("false_alarms", rate).fit(flows(10_000, 0, 1), 1);
        assertThat(model.classes()).containsExactly("normal", Schema.UNKNOWN);
        // Three standard errors of a quantile of the 2,000 rows that set the threshold.
        assertThat(flagged(model, flows(40_000, 0, 2))).isCloseTo(rate, within(3 * Math.sqrt(rate / 2000)));
        assertThat(flagged(model, flows(0, 2000, 3))).isGreaterThan(0.98);
    }

    @Test
    void itsOddsAreDl4jsErrorOverTheThreshold() {
        Model model = SMALL.fit(flows(1000, 0, 1), 1);
        Reconstruction fitted = (Reconstruction) model.classifier();
        Dataset test = flows(100, 100, 2);
        INDArray rows = Nd4j.create(test.rowMajor(0, 200), 200, 5);
        INDArray gaps = fitted.toNetwork().output(rows).sub(rows);
        double[] errors = gaps.mul(gaps).sum(1).toDoubleVector();
        Probabilities shares = model.probabilities(test);
        for (int row = 0; row < errors.length; row++) {
            assertThat(fitted.threshold() * shares.get(row, 1) / shares.get(row, 0))
                    .isCloseTo(errors[row], within(1e-3 * errors[row]));
        }
    }

    @Test
    void farRowsKeepTheirOrderAndOverflowIsUnknown() {
        Model model = SMALL.fit(flows(500, 0, 1), 1);
        float[][] columns = new float[5][5];
        columns[0] = new float[] {30, 1e3f, 1e6f, 1e9f, Float.MAX_VALUE};
        Dataset far = Dataset.unlabelled(SCHEMA, columns, 5);
        Predictions answers = DecisionRule.MOST_PROBABLE.decide(far, model.probabilities(far), Calibration.NONE, 0);
        assertThat(answers.labels()).containsOnly(1);
        assertThat(answers.attackScores()).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void fusedStepsAreDl4js() {
        Dataset train = flows(500, 0, 1);
        Dataset test = flows(50, 50, 2);
        Learner brief = SMALL.with("epochs", 3).with("activation", "tanh").with("l2", 0.001);
        assertThat(brief.fit(train, 1).probabilities(test).values())
                .containsExactly(
                        brief.with("optimizer", "nd4j")
                                .fit(train, 1)
                                .probabilities(test)
                                .values(),
                        within(1e-4f));
    }

    @Test
    void rowsWithoutLabelsAreAllBenign() {
        Dataset benign = flows(500, 0, 1);
        Dataset test = flows(50, 50, 2);
        Model model = SMALL.fit(Dataset.unlabelled(SCHEMA, benign.columns(), 500), 1);
        assertThat(SMALL.fit(Dataset.unlabelled(Schema.of(SCHEMA.features(), List.of()), benign.columns(), 500), 1)
                        .classes())
                .containsExactly("benign", Schema.UNKNOWN);
        assertThat(model.probabilities(test).values())
                .isEqualTo(SMALL.fit(flows(500, 300, 1), 1).probabilities(test).values());
    }

    @Test
    void saysWhenItsRowsAreTooFewForItsRate() {
        List<String> notes = new ArrayList<>();
        SMALL.fit(flows(100, 0, 1), new FitContext(1, Device.CPU, notes::add));
        assertThat(notes).singleElement().asString().contains("only 20 benign rows", "1 benign row in 21");
    }

    @Test
    void refusesRowsOfWhichNoneIsBenign() {
        assertThatThrownBy(() -> SMALL.fit(flows(0, 100, 1), 1))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--benign");
    }

    @Test
    void itsNarrowestLayerIsNarrowerThanARow() {
        List<String> notes = new ArrayList<>();
        Model model = Learner.named("autoencoder").fit(flows(1000, 0, 1), new FitContext(1, Device.CPU, notes::add));
        assertThat(notes).singleElement().asString().contains("128x2x128");
        assertThat(flagged(model, flows(0, 1000, 2))).isGreaterThan(0.98);
    }
}

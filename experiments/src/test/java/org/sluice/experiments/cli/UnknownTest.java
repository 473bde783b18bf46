package org.sluice.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;
import org.sluice.experiments.results.Results;

/** {@code --flag-unknown}, from files to results. */
class UnknownTest {
    @TempDir
    Path folder;

    /** Each class has a mean of its own. The stranger is as far out as any attack, in another direction. */
    private Path flows(String name, long seed, int rows, String... classes) throws IOException {
        Map<String, List<Integer>> means = Map.of(
                "Normal", List.of(0, 0, 0, 0),
                "flood", List.of(9, 9, 0, 0),
                "probe", List.of(9, 0, 9, 0),
                "stranger", List.of(9, 9, 9, 9),
                "Unknown", List.of(0, 0, 0, 9));
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>(List.of("a,b,c,service,label"));
        for (int row = 0; row < rows; row++) {
            String label = classes[row % classes.length];
            List<Integer> mean = means.get(label);
            lines.add(IntStream.range(0, 3)
                            .mapToObj(i -> mean.get(i) + random.nextGaussian() + ",")
                            .collect(Collectors.joining())
                    + (mean.get(3) > 0 ? "ssh," : random.nextBoolean() ? "http," : "dns,")
                    + label);
        }
        return Files.write(folder.resolve(name), lines);
    }

    private Path study(String model, Object... options) throws IOException {
        Path out = Files.createTempDirectory(folder, "out");
        Cli.run(
                        "run",
                        "--data",
                        flows("train.csv", 1, 8000, "Normal", "Normal", "flood", "probe"),
                        "--test",
                        flows("test.csv", 2, 10_000, "Normal", "Normal", "flood", "probe", "stranger"),
                        "--models",
                        model,
                        "--out",
                        out,
                        List.of(options))
                .succeeded();
        return out;
    }

    private static ConfusionMatrix matrix(Path out) {
        return Results.load(out).fits().get(0).test().rows();
    }

    private static double share(ConfusionMatrix matrix, String truth, String answer) {
        int label = matrix.classes().indexOf(truth);
        return matrix.counts()[label][matrix.classes().indexOf(answer)] / (double) matrix.support(label);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cascade", "canid", "rf", "cart", "knn", "qda", "xgboost", "two-step"})
    void aStrangerIsUnknownAndKnownAttacksKeepTheirNames(String model) throws IOException {
        Path out = study(model, "--flag-unknown", "--save-predictions");
        ConfusionMatrix matrix = matrix(out);
        double flagged = 1 - share(matrix, "stranger", "Normal");
        assertThat(share(matrix, "stranger", "unknown") / flagged).isGreaterThan(0.9);
        assertThat(share(matrix, "flood", "unknown") + share(matrix, "probe", "unknown"))
                .isBetween(0.001, 0.05);
        assertThat(Double.parseDouble(
                        Tables.read(out.resolve("unseen.csv")).get(0).get("called_unknown")))
                .isCloseTo(share(matrix, "stranger", "unknown"), within(1e-4));

        List<Map<String, String>> answers = Tables.parse(Cli.run(
                        "predict",
                        "--model",
                        out.resolve("models/" + model + ".sluice"),
                        "--data",
                        folder.resolve("test.csv"))
                .succeeded()
                .out());
        assertThat(answers.stream().filter(row -> row.get("prediction").equals("unknown")))
                .hasSize((int) matrix.predicted(matrix.classes().indexOf("unknown")));
    }

    @Test
    void withoutALimitItFlagsTheSameRows() throws IOException {
        ConfusionMatrix plain = matrix(study("rf"));
        ConfusionMatrix flagging = matrix(study("rf", "--flag-unknown"));
        assertThat(plain.classes()).doesNotContain("unknown");
        for (String truth : plain.classes()) {
            assertThat(share(flagging, truth, "Normal")).isEqualTo(share(plain, truth, "Normal"));
        }
    }

    @Test
    void withALimitItUsesTheLimitAndUnknownCountsInIt() throws IOException {
        assertThat(Metric.FALSE_ALARM_RATE.of(matrix(study("cascade", "--max-false-alarms", 0.03))))
                .isLessThan(0.002);
        ConfusionMatrix matrix = matrix(study("cascade", "--max-false-alarms", 0.03, "--flag-unknown"));
        assertThat(Metric.FALSE_ALARM_RATE.of(matrix)).isBetween(0.015, 0.045);
        assertThat(share(matrix, "Normal", "unknown")).isGreaterThan(0.015);
    }

    @Test
    void unknownIsNoClassInAMean() {
        ConfusionMatrix matrix = new ConfusionMatrix(
                List.of("benign", "a", "unknown"), new long[][] {{4, 0, 0}, {0, 3, 1}, {0, 0, 0}}, 0);
        assertThat(Metric.MACRO_F1.of(matrix)).isCloseTo((1 + 6 / 7.0) / 2, within(1e-12));
        assertThat(Metric.MISS_RATE.of(matrix)).isZero();
    }

    @Test
    void refusesDataThatHasSuchAClassOrNoBenignOne() throws IOException {
        Path out = folder.resolve("out");
        Cli.run(
                        "run",
                        "--data",
                        flows("a.csv", 1, 90, "Normal", "flood", "Unknown"),
                        "--models",
                        "rf",
                        "--flag-unknown",
                        "--out",
                        out)
                .refused("class 'Unknown'");
        Cli.run(
                        "run",
                        "--data",
                        flows("b.csv", 1, 90, "flood", "probe"),
                        "--models",
                        "rf",
                        "--flag-unknown",
                        "--out",
                        out,
                        "--overwrite")
                .refused("--benign");
    }

    @Test
    void anAttackOfTheTrainingRowsIsNotUnseenForAModelThatNamesNone() throws IOException {
        Path out = study("autoencoder");
        assertThat(Double.parseDouble(Tables.scores(out).get(0).get("unseen_at_1pct")))
                .isCloseTo(
                        Double.parseDouble(
                                Tables.read(out.resolve("unseen.csv")).get(0).get("detection_at_1pct")),
                        within(1e-4));
    }
}

package org.sluice.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.DetectorTrainer;
import org.sluice.core.detect.Provenance;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.ReadOptions;
import org.sluice.pipelines.Recipe;
import org.sluice.search.Folds;

/** Models that learn from benign rows alone, from files to results. */
class BenignOnlyTest {
    private static final Learner AUTOENCODER = Learner.named("autoencoder");

    @TempDir
    Path folder;

    private Path labelled;
    private Path out;

    @BeforeEach
    void write() throws IOException {
        labelled = flows("labelled.csv", ",label", 1);
        out = folder.resolve("out");
    }

    /** Benign flows get as many bytes back as they send, and never set the flag. Without a label column there are no others. */
    private Path flows(String name, String labelColumn, long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> lines = new ArrayList<>(List.of("sent,received,urgent" + labelColumn));
        for (int row = 0; row < 1000; row++) {
            String label = labelColumn.isEmpty() || row % 10 > 1 ? "Normal" : row % 10 == 0 ? "flood" : "probe";
            double sent = random.nextDouble(1000);
            double received = label.equals("flood") ? (sent + 500) % 1000 : sent + random.nextDouble(20);
            lines.add(String.format(
                    Locale.ROOT,
                    "%.2f,%.2f,%d%s",
                    sent,
                    received,
                    label.equals("probe") ? 1 : 0,
                    labelColumn.isEmpty() ? "" : "," + label));
        }
        return Files.write(folder.resolve(name), lines);
    }

    private Cli run(Path data, Object... options) {
        return Cli.run("run", "--data", data, "--models", "autoencoder", "--out", out, List.of(options));
    }

    private double score(String metric) throws IOException {
        return Double.parseDouble(Tables.scores(out).get(0).get(metric));
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "imbalance-study"})
    void attackRowsHaveNoEffectOnTheSavedModel(String recipe) throws IOException {
        Dataset all = Flows.read(labelled).dataset();
        Dataset benign = all.where(row -> all.labels()[row] == all.schema().benignLabel());
        List<byte[]> files = new ArrayList<>();
        List<Provenance> records = new ArrayList<>();
        for (Dataset train : List.of(all, benign)) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            new DetectorTrainer(Recipe.named(recipe), train, 1, Monitor.SILENT)
                    .limitingFalseAlarms(0.005, Splitter.RANDOM)
                    .fit(AUTOENCODER, Map.of(), FitContext.of(1))
                    .detector()
                    // Only the record differs, since it counts the rows that were offered.
                    .withProvenance(own -> {
                        records.add(own);
                        return records.get(0);
                    })
                    .writeTo(file);
            files.add(file.toByteArray());
        }
        assertThat(files.get(0)).isEqualTo(files.get(1));
        assertThat(records.get(0))
                .usingRecursiveComparison()
                .ignoringFields("rows.training")
                .isEqualTo(records.get(1));
    }

    @Test
    void aSearchFoldIsPreparedOnItsBenignRows() {
        Folds folds = Folds.kFold(Flows.read(labelled).dataset(), Splitter.RANDOM, 2, Recipe.DEFAULT, 1);
        assertThat(folds.prepared(0, Map.of(), Learner.named("mlp")).train().classSizes())
                .hasSize(3);
        Split fold = folds.prepared(0, Map.of(), AUTOENCODER);
        assertThat(fold.train().classSizes()).containsExactly(Map.entry("Normal", 400));
        assertThat(fold.test().classSizes()).hasSize(3);
    }

    @Test
    void aSearchCountsUnknownAsRightForAnyAttack() throws IOException {
        run(labelled, "--search", "grid", "--folds", 2, "--space", "autoencoder.false_alarms=0.01,0.4")
                .succeeded();
        assertThat(Tables.read(out.resolve("search/autoencoder.csv")).stream()
                        .mapToDouble(row -> Double.parseDouble(row.get("score")))
                        .max()
                        .orElseThrow())
                .isGreaterThan(0.95);
    }

    @Test
    void findsAttacksThatItNeverSawEvenInAFeatureThatNeverVaried() throws IOException {
        run(labelled, "--split", "unseen-attack", "--max-false-alarms", 0.02).succeeded();
        assertThat(Tables.scores(out))
                .hasSize(2)
                .allSatisfy(turn ->
                        assertThat(Double.parseDouble(turn.get("miss_rate"))).isLessThan(0.05));
    }

    @Test
    void trainsOnAFileWithoutLabelsAndPredicts() throws IOException {
        assertThat(run(flows("plain.csv", "", 2)).succeeded().err()).contains("taken as benign");
        assertThat(score("false_alarm_rate")).isLessThan(0.05);
        List<Map<String, String>> answers =
                Tables.parse(Cli.run("predict", "--model", out.resolve("models/autoencoder.sluice"), "--data", labelled)
                        .succeeded()
                        .out());
        assertThat(answers.subList(0, 3))
                .extracting(row -> row.get("prediction"))
                .containsExactly("unknown", "unknown", "benign");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void testFilesBringTheirOwnLabels(boolean named) throws IOException {
        run(
                        flows("plain.csv", "", 2),
                        "--test",
                        labelled,
                        named ? List.of("--label", "label", "--benign", "normal") : List.of())
                .succeeded();
        assertThat(score("false_alarm_rate")).isLessThan(0.05);
        assertThat(score("miss_rate")).isLessThan(0.05);
    }

    @Test
    void theJavaApiTrainsWithoutLabels() throws IOException {
        Flows plain =
                Flows.read(List.of(flows("plain.csv", "", 2)), ReadOptions.DEFAULT.withoutLabel(), Monitor.SILENT);
        Detector detector = Detector.fit(Recipe.DEFAULT, AUTOENCODER, plain.dataset(), 1);
        ConfusionMatrix matrix = detector.evaluate(
                plain.readTest(List.of(labelled), Monitor.SILENT).dataset());
        assertThat(Metric.MISS_RATE.of(matrix)).isLessThan(0.05);
        assertThat(Metric.FALSE_ALARM_RATE.of(matrix)).isLessThan(0.05);
    }

    @Test
    void refusesWhatCannotWork() throws IOException {
        Path plain = flows("plain.csv", "", 2);
        Cli.run("run", "--data", plain, "--models", "autoencoder,rf", "--out", out)
                .refused("--label", "autoencoder");
        run(plain, "--search", "grid").refused("no attack");
        run(plain, "--test", plain).refused("label");
        run(labelled, "--label", "lable").refused("lable");
        Path attacks = Files.write(
                folder.resolve("attacks.csv"),
                Files.readAllLines(labelled).stream()
                        .filter(line -> !line.endsWith("Normal"))
                        .toList());
        run(attacks).refused("benign rows alone", "--benign");
    }
}

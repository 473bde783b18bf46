package org.sluice.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.core.Checksums;
import org.sluice.core.detect.Detector;
import org.sluice.core.learn.Learner;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyTrainer;

class TrainCommandTest {
    @TempDir
    Path folder;

    private Path flows;
    private Path model;

    @BeforeEach
    void writeFlows() throws IOException {
        flows = Tables.flows(folder.resolve("flows.csv"), 600, 1);
        model = folder.resolve("model.sluice");
    }

    private Cli train(Object... options) {
        return Cli.run("train", List.of(options), "--out", model, "--threads", 1);
    }

    private String predictions(Path file) {
        return Cli.run("predict", "--model", file, "--data", flows, "--probabilities")
                .succeeded()
                .out();
    }

    /** With test files of its own, a study also trains on every row. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "--models cascade",
                "--models rf --set rf.trees=10 --max-false-alarms 0.05 --flag-unknown --seed 7",
                "--models cart --search grid --space cart.max_depth=1,4 --space prepare.scaling=minmax,none --no-calibration"
            })
    void theModelIsThatOfAStudyWithTheSameTrainingRows(String line) throws IOException {
        List<String> options = List.of(line.split(" "));
        Path results = folder.resolve("results");
        Cli.run(
                        "run",
                        "--data",
                        flows,
                        "--test",
                        Tables.flows(folder.resolve("test.csv"), 100, 2),
                        options,
                        "--out",
                        results,
                        "--threads",
                        1)
                .succeeded();
        String expected = predictions(results.resolve("models/" + options.get(1) + ".sluice"));

        assertThat(train("--data", flows, options).succeeded().out()).doesNotContain("accuracy");
        assertThat(predictions(model)).isEqualTo(expected);

        assertThat(train(results, "--overwrite").succeeded().err())
                .contains("the leader", "test files are not trained on");
        assertThat(predictions(model)).isEqualTo(expected);
    }

    @Test
    void aStudyGivesItsLeaderOrANamedModelAndItsWayToReadOtherFiles() throws IOException {
        Path results = folder.resolve("results");
        Cli.run(
                        "run",
                        "--data",
                        flows,
                        "--models",
                        "stump=cart,deep=cart",
                        "--set",
                        "stump.max_depth=1",
                        "--drop",
                        "duration",
                        "--search",
                        "grid",
                        "--space",
                        "deep.max_depth=1,3",
                        "--space",
                        "stump.min_leaf=1,2",
                        "--out",
                        results)
                .succeeded();

        assertThat(train(results).succeeded().err()).contains("deep, the leader", "max_depth=3");
        assertThat(Detector.load(model).model().learner().settings().asText()).containsEntry("max_depth", "3");

        train(results, "--models", "stump", "--data", Tables.flows(folder.resolve("new.csv"), 200, 3), "--overwrite")
                .succeeded();
        assertThat(Detector.load(model).model().learner().settings().asText()).containsEntry("max_depth", "1");
        assertThat(Detector.load(model).input().featureNames()).doesNotContain("duration");

        train(results, "--models", "rf", "--overwrite").refused("no model named rf", "deep, stump");
        Cli.run("train", results, "--out", results.resolve("models/deep.sluice"), "--overwrite")
                .refused("belongs to the study");
    }

    @Test
    void aStudyFileAndJavaGiveTheSameBytes() throws IOException {
        Path yaml = Files.writeString(
                folder.resolve("study.yaml"),
                "data: flows.csv\nmodels: [small=rf, cart]\nrepeats: 3\nset: {small.trees: 5}\n");
        train(yaml).refused("one model", "small, cart");
        train(yaml, "--models", "small").succeeded();

        Study study = new Study();
        study.data = List.of(flows.toString());
        study.learners.put("rf", Learner.named("rf").with("trees", 5));
        StudyTrainer.fit(study).save(folder.resolve("java.sluice"));
        assertThat(folder.resolve("java.sluice")).hasSameBinaryContentAs(model);
        Cli.run("train", yaml, "--models", "cart", "--out", yaml, "--overwrite").refused("is an input");
    }

    @Test
    void rowsThatAreNotLearnedFromAreReported() {
        assertThat(train(
                                "--data",
                                flows,
                                "--models",
                                "cart",
                                "--set",
                                "prepare.max_class_rows=100",
                                "--max-false-alarms",
                                0.1)
                        .succeeded()
                        .err())
                .contains("105 benign training rows set the decision rule", "max_class_rows");
    }

    @Test
    void theAutoencoderNeedsNoLabels() throws IOException {
        Path bare = Files.write(
                folder.resolve("bare.csv"),
                Files.readAllLines(flows).stream()
                        .filter(line -> line.endsWith("normal") || line.endsWith("label"))
                        .map(line -> line.replaceFirst(",[a-z]+,[a-z]+$", ""))
                        .toList());
        train("--data", bare, "--models", "autoencoder", "--set", "autoencoder.epochs=1")
                .succeeded();
        assertThat(Detector.load(model).answers()).containsExactly("benign", "unknown");
    }

    @Test
    void whatMakesNoSenseIsRefused() throws IOException {
        train("--data", flows, "--models", "cart", "--test", flows).refused("takes no --test");
        train("--data", flows, "--models", "cart", "--repeats", 2).refused("takes no --repeats");
        train("--data", flows, "--models", "cart,rf").refused("one model");
        train("--data", flows).refused("--models NAME");
        train("--models", "cart").refused("--data");
        train(folder.resolve("absent")).refused("no results folder");
        Path benign = Files.write(
                folder.resolve("benign.csv"),
                Files.readAllLines(flows).stream()
                        .filter(line -> !line.matches(".*(scan|flood)"))
                        .toList());
        train("--data", benign, "--label", "label", "--models", "cart").refused("nothing to tell apart");
        assertThat(model).doesNotExist();
        assertThat(Cli.run("train", "--help").out())
                .contains("--max-false-alarms")
                .doesNotContain("--repeats");
    }

    @Test
    void noFileIsReplacedWithoutLeaveAndNoInputEver() throws IOException {
        Files.writeString(model, "mine");
        // The data is absent, so this refusal comes before any reading.
        train("--data", folder.resolve("absent.csv"), "--models", "cart").refused("--overwrite");
        String before = Checksums.of(flows);
        Cli.run("train", "--data", flows, "--models", "cart", "--out", flows, "--overwrite")
                .refused("is an input");
        Cli.run("train", "--data", folder, "--models", "cart", "--out", flows, "--overwrite")
                .refused("is an input");
        Cli.run("train", "--data", flows, "--models", "cart", "--out", folder, "--overwrite")
                .refused("names a file");
        Cli.run("train", "--data", flows, "--models", "cart", "--out", flows.resolve("m.sluice"))
                .refused("Cannot write");
        assertThat(model).hasContent("mine");
        assertThat(Checksums.of(flows)).isEqualTo(before);
    }
}

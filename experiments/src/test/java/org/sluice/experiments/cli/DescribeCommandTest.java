package org.sluice.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.Checksums;
import org.sluice.core.Json;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.Provenance;
import org.sluice.core.learn.Learner;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.Recipe;

class DescribeCommandTest {
    @TempDir
    Path folder;

    private Path flows;

    @BeforeEach
    void writeFlows() throws IOException {
        flows = Tables.flows(folder.resolve("flows.csv"), 400, 1);
    }

    private static Provenance origin(Path model) {
        return Detector.load(model).provenance().orElseThrow();
    }

    @Test
    void aTrainedModelAccountsForItsSettingsAndEveryRow() throws IOException {
        Path model = folder.resolve("model.sluice");
        Cli.run(
                        "train",
                        "--data",
                        flows,
                        "--models",
                        "cart",
                        "--seed",
                        7,
                        "--max-false-alarms",
                        0.1,
                        "--set",
                        "prepare.max_class_rows=150",
                        "--search",
                        "grid",
                        "--space",
                        "cart.max_depth=1,3",
                        "--flag-unknown",
                        "--out",
                        model)
                .succeeded();

        Map<String, Integer> all = Map.of("normal", 280, "flood", 100, "scan", 20);
        assertThat(origin(model).rows())
                .isEqualTo(new Provenance.Rows(
                        all, all, Map.of("normal", 70), Map.of("normal", 150, "flood", 100, "scan", 20)));
        assertThat(origin(model).searched()).containsExactly("max_depth");
        assertThat(Cli.run("describe", model).succeeded().out())
                .containsPattern("Sluice \\d[\\w.-]+ \\(train\\), seed 7")
                .contains(
                        "max_depth=3",
                        "max_class_rows=150",
                        "flows.csv  " + Checksums.of(flows),
                        "at most 0.1 of benign",
                        "a possible answer")
                .containsPattern("normal +280 +280 +70 +150")
                .doesNotContain(folder.toString());
        assertThat(Json.MAPPER
                        .readTree(Cli.run("describe", model, "--json").out())
                        .at("/provenance/max_false_alarms")
                        .doubleValue())
                .isEqualTo(0.1);
    }

    @Test
    void aStudysModelKnowsItsShareAndIsTheSameFromAnyFolder() throws IOException {
        Path moved =
                Files.copy(flows, Files.createDirectory(folder.resolve("moved")).resolve("flows.csv"));
        Cli.run("run", "--data", flows, "--models", "cart", "--out", folder.resolve("a"))
                .succeeded();
        Cli.run("run", "--data", moved, "--models", "cart", "--out", folder.resolve("b"))
                .succeeded();

        Path model = folder.resolve("a/models/cart.sluice");
        assertThat(model).hasSameBinaryContentAs(folder.resolve("b/models/cart.sluice"));
        assertThat(origin(model).madeBy()).isEqualTo("run");
        assertThat(origin(model).rows().inData()).containsEntry("normal", 280);
        assertThat(origin(model).rows().training()).containsEntry("normal", 140);
    }

    @Test
    void javaRecordsWhatItKnowsAndCanAddItsFiles() {
        Flows read = Flows.read(flows);
        Path model = folder.resolve("java.sluice");
        Detector detector = Detector.fit(Recipe.DEFAULT, Learner.named("cart"), read.dataset(), 5);
        detector.save(model);
        assertThat(Cli.run("describe", model).succeeded().out())
                .contains("(Java), seed 5", "did not name their files")
                .containsPattern("\\(all\\) +400 +400");

        detector.withProvenance(origin -> origin.withData(
                        read.account().dataFiles(), read.dataset().classSizes()))
                .save(model);
        assertThat(origin(model).files())
                .containsExactly(new Provenance.DataFile("flows.csv", Checksums.of(flows), 400));
    }
}

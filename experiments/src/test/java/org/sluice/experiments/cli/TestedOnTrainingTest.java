package org.sluice.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;

class TestedOnTrainingTest {
    @TempDir
    Path folder;

    private Path flows;
    private Path results;

    @BeforeEach
    void writeFlows() throws IOException {
        flows = Tables.flows(folder.resolve("flows.csv"), 400, 1);
        results = folder.resolve("results");
    }

    private String run(Object... options) {
        return Cli.run("run", "--data", flows, "--models", "cart", "--out", results, "--overwrite", List.of(options))
                .succeeded()
                .out();
    }

    @Test
    void aTestOnTheTrainingFileLeadsWithThat() {
        assertThat(run("--test", flows)).startsWith("flows: All 400 test rows also occur in training. No row is left");
        assertThat(results.resolve("report.html"))
                .content()
                .contains("<h2>All 400 test rows also occur in training</h2>");
    }

    @Test
    void aTestOfMostlyTrainingRowsLeadsWithTheScoreOfTheOthers() throws IOException {
        Path fresh = Tables.flows(folder.resolve("fresh.csv"), 100, 2);
        assertThat(run("--test", fresh)).doesNotContain("also occur in training");
        double score = Double.parseDouble(Tables.scores(results).get(0).get("balanced_accuracy"));
        String without = String.format(Locale.ROOT, "Without them, cart scores %.3f", score);

        assertThat(run("--test", flows, fresh))
                .startsWith("flows: 400 of 500 test rows (80.0%) also occur in training. " + without);
        assertThat(results.resolve("report.html")).content().contains(without);
    }

    @Test
    void aRunSaysWhatShareOfTheRowsItsModelsLearnedFrom() {
        assertThat(run("--test-share", 0.25))
                .contains(
                        results.resolve("models") + " learned from 300 of the 400 rows (75%)",
                        "sluice train " + results + " --out cart.sluice");
    }
}

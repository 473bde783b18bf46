package org.sluice.experiments.papers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.study.Study;

class PapersTest {
    @TempDir
    Path folder;

    @Test
    void canidKdd99CrossValidatesWithAndWithoutDuplicates() throws IOException {
        Path data = Tables.flows(folder.resolve("flows.csv"), 6000, 1);
        Files.write(data, Files.readAllLines(data).subList(1, 6001), StandardOpenOption.APPEND);
        Path out = folder.resolve("out");
        Cli run = Cli.run("paper", "canid-kdd99", "--data", data, "--models", "canid", "--out", out)
                .succeeded();

        assertThat(run.out()).contains("99.36", "Fold by fold", "Class by class", "Benign against attack");
        assertThat(Tables.scores(out))
                .hasSize(10)
                .allSatisfy(
                        row -> assertThat(row).containsEntry("train_rows", "30").containsEntry("test_rows", "3000"));
        assertThat(Tables.scores(out.resolve("duplicates-kept")).get(0)).containsEntry("test_rows", "6000");
        assertThat(out.resolve("report.html")).content().contains("99.36", "sluice paper canid-kdd99 --data");
        assertThat(out.resolve("figures/stages-canid.svg")).exists();
    }

    @Test
    void canidUnswNb15SaysWhichSplitItUses() throws IOException {
        Path data = Files.createDirectory(folder.resolve("data"));
        Tables.flows(data.resolve("UNSW_NB15_training-set.csv"), 2000, 1);
        Path test = Tables.flows(data.resolve("UNSW_NB15_testing-set.csv"), 500, 2);
        Path out = folder.resolve("out");
        Cli run = Cli.run(
                        "paper", "canid-unsw-nb15", "--data", data, "--repeats", 1, "--models", "ann=mlp", "--out", out)
                .succeeded();

        assertThat(run.err()).contains("Using the official split");
        assertThat(Results.load(out).fits().get(0).settings())
                .containsEntry("hidden", "20")
                .containsEntry("activation", "sigmoid");
        assertThat(Tables.scores(out).get(0)).containsEntry("train_rows", "40").containsEntry("test_rows", "500");
        assertThat(Tables.scores(out.resolve("train-30-percent")).get(0)).containsEntry("train_rows", "600");

        Study half = new Study();
        half.data = List.of(test.toString());
        List<String> notes = new ArrayList<>();
        OfficialSplit.arrange(half, notes::add);
        assertThat(half.test).isEmpty();
        assertThat(notes).singleElement().asString().contains("random halves");
    }

    @Test
    void theOfficialFilesAreKnownByTheirRowsWhenTheirNamesAreSwapped() throws IOException {
        for (int extra : new int[] {0, 1}) {
            Path small = Files.writeString(folder.resolve("training.csv"), "a,label\n" + "1,x\n".repeat(82_332));
            Path large =
                    Files.writeString(folder.resolve("testing.csv"), "a,label\n" + "1,x\n".repeat(175_341 + extra));
            Study study = new Study();
            study.data = List.of(small.toString(), large.toString());
            OfficialSplit.arrange(study, note -> {});
            assertThat(study.data).containsExactly((extra == 0 ? large : small).toString());
        }
    }

    @Test
    void datasetsWhoseFilesShareANameAreNamedWithTheirFolders() {
        Study study = new Study();
        study.data = List.of("/a/flows.csv", "/b/flows.csv");
        Paper.separateDatasets(study, note -> {});
        assertThat(study.check().settings().datasets()).containsExactly("a-flows", "b-flows");
    }

    @Test
    void theImbalanceStudyKeepsItsLeaksInAFolderOfTheirOwn() throws IOException {
        Path out = folder.resolve("out");
        Cli.run(
                        "paper",
                        "imbalance-study",
                        "--data",
                        Tables.flows(folder.resolve("flows.csv"), 1000, 1),
                        "--models",
                        "knn",
                        "--space",
                        "knn.k=1,3",
                        "--repeats",
                        2,
                        "--refits",
                        2,
                        "--out",
                        out)
                .succeeded();

        Path leaking = out.resolve("as-published-leaking");
        assertThat(Tables.scores(out).get(0)).containsEntry("dataset", "flows").containsEntry("test_rows", "500");
        assertThat(Tables.scores(leaking).get(0)).containsEntry("dataset", "flows-leaking");
        assertThat(Integer.parseInt(Tables.scores(leaking).get(0).get("test_rows")))
                .isLessThan(350);
        assertThat(leaking.resolve("report.html")).content().contains("class=\"warning\">LEAKING");
        Map<String, String> leaks = Tables.read(out.resolve("tables/leaks.csv")).get(0);
        assertThat(Double.parseDouble(leaks.get("leaking validation")))
                .isGreaterThan(Double.parseDouble(leaks.get("validation score")));
        assertThat(Tables.read(out.resolve("tables/smote.csv")).get(0))
                .containsEntry("class", "scan")
                .containsEntry("rows after", "3000");
        assertThat(Tables.read(out.resolve("tables/rankings.csv")).get(0)).containsKey("bias with variance");
    }

    @Test
    void cascadeVsEnsemblesRanksOverDatasetsAndRunsInShards() throws IOException {
        Path out = folder.resolve("out");
        List<Object> paper = List.of(
                "paper",
                "cascade-vs-ensembles",
                "--data",
                Tables.flows(folder.resolve("one.csv"), 600, 1),
                Tables.flows(folder.resolve("two.csv"), 600, 2),
                "--models",
                "cart,stump=cart",
                "--set",
                "stump.max_depth=1",
                "--repeats",
                2,
                "--trials",
                2,
                "--out",
                out);
        Cli.run(paper, "--shard", "1/2").succeeded();
        assertThat(out.resolve("results.csv")).doesNotExist();
        Cli.run(paper).succeeded();

        assertThat(Tables.read(out.resolve("tables/mean-ranks.csv")))
                .extracting(row -> row.get("model") + " " + row.get("mean rank"))
                .containsExactly("cart 1.00", "stump 2.00");
        assertThat(Tables.read(out.resolve("tables/two/search.csv")))
                .extracting(row -> row.get("candidates"))
                .containsOnly("2");
    }

    @Test
    void theLeakingFillReadsTheLabel() {
        float infinity = Float.POSITIVE_INFINITY;
        Dataset rows = Dataset.of(
                Schema.of(List.of(Feature.number("rate")), List.of("a", "b")),
                new float[][] {{1, infinity, 9, infinity}},
                new int[] {0, 0, 1, 1});
        assertThat(LeakingProtocol.fillByLabel(rows).column(0)).containsExactly(1, 1, 9, 9);
        assertThat(rows.value(1, 0)).isEqualTo(infinity);
    }

    @Test
    void bothReadingsOfTheKddCupWinner() {
        ConfusionMatrix winner = new ConfusionMatrix(
                List.of("normal", "probe", "dos", "u2r", "r2l"),
                new long[][] {
                    {60262, 243, 78, 4, 6},
                    {511, 3471, 184, 0, 0},
                    {5299, 1328, 223226, 0, 0},
                    {168, 20, 0, 30, 10},
                    {14527, 294, 0, 8, 1360}
                },
                0);
        // Each of the 22,680 errors counts against two of the five classes.
        assertThat(CanidTables.meanAgainstTheRest(winner)).isCloseTo(1 - 2 * 22_680 / 311_029.0 / 5, within(1e-12));
        assertThat(CanidTables.binary(winner).counts()).isDeepEqualTo(new long[][] {{60262, 331}, {20505, 229931}});
    }

    @Test
    void beyondTheBenchmarkRunsEachProtocolThatTheDataAllows() throws IOException {
        Path plain = Tables.flows(folder.resolve("plain.csv"), 600, 1);
        Path timed = Tables.timedFlows(folder.resolve("timed.csv"), 600, 2);
        Path out = folder.resolve("out");
        Cli run = Cli.run("paper", "beyond-the-benchmark", "--data", plain, timed, "--models", "cart", "--out", out)
                .succeeded();

        assertThat(run.err()).contains("Left out cutoff-plain");
        List<Map<String, String>> table = Tables.parse(run.out()
                .lines()
                .dropWhile(line -> !line.equals("Balanced accuracy"))
                .skip(1)
                .limit(3)
                .map(line -> line.strip().replaceAll(" {2,}", ","))
                .collect(Collectors.joining("\n")));
        assertThat(table.get(0)).containsEntry("dataset", "plain").containsEntry("after a cut-off", "-");
        String across = Tables.scores(out.resolve("cross-datasets")).stream()
                .filter(row ->
                        row.get("dataset").equals("timed") && row.get("case").equals("plain"))
                .findFirst()
                .orElseThrow()
                .get("balanced_accuracy");
        assertThat(Double.parseDouble(table.get(1).get("other networks")))
                .isCloseTo(Double.parseDouble(across), within(5e-4));
        assertThat(Double.parseDouble(table.get(1).get("after a cut-off"))).isGreaterThan(0.7);
        assertThat(out.resolve("report.html")).content().contains("Attacks flagged at 1% false alarms");
    }
}

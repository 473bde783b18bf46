package org.sluice.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sluice.core.AtomicFiles;
import org.sluice.core.Json;
import org.sluice.core.detect.Detector;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;
import tools.jackson.databind.JsonNode;

class RunCommandTest {
    @TempDir
    Path folder;

    private Path data;
    private Path out;

    @BeforeEach
    void writeFlows() throws IOException {
        data = Tables.flows(folder.resolve("flows.csv"), 1000, 1);
        out = folder.resolve("out");
    }

    private Cli run(Object... options) {
        return Cli.run("run", "--data", data, "--out", out, List.of(options));
    }

    @Test
    void writesTheContractsFilesAndRanksTheModels() throws IOException {
        Cli cli = run("--models", "canid,cascade", "--repeats", 2).succeeded();
        assertThat(cli.out()).contains("The stages of cascade", "rows filtered", "balanced accuracy", "scan (25)");
        assertThat(Files.readAllLines(out.resolve("results.csv")).get(0))
                .startsWith(
                        "dataset,model,repeat,balanced_accuracy,macro_f1,macro_precision,"
                                + "g_mean,accuracy,false_alarm_rate,miss_rate,fit_seconds,predict_seconds,train_rows,test_rows");
        List<Map<String, String>> results = Tables.read(out.resolve("results.csv"));
        assertThat(results)
                .hasSize(4)
                .allSatisfy(
                        row -> assertThat(row).containsEntry("dataset", "flows").containsEntry("test_rows", "500"));
        double meanRecall = Tables.read(out.resolve("per-class.csv")).stream()
                .filter(row ->
                        row.get("model").equals("cascade") && row.get("repeat").equals("2"))
                .mapToDouble(row -> Double.parseDouble(row.get("recall")))
                .average()
                .orElseThrow();
        assertThat(Double.parseDouble(results.get(3).get("balanced_accuracy")))
                .isCloseTo(meanRecall, within(1e-12))
                .isGreaterThan(0.85);
        assertThat(out.resolve("models").toFile().list()).containsExactlyInAnyOrder("canid.sluice", "cascade.sluice");
        assertThat(Tables.read(out.resolve("tables/leaderboard.csv")))
                .extracting(row -> row.get("device"))
                .containsExactly("cpu", "cpu");
    }

    @Test
    void accountsForEveryRow() throws IOException {
        List<String> lines = Files.readAllLines(data);
        Files.write(
                data,
                Stream.of(lines, lines.subList(1, 101), List.of("1,1,tcp,lonely"))
                        .flatMap(List::stream)
                        .toList());
        assertThat(run("--models", "cascade").succeeded().err()).contains("lonely (1)");
        JsonNode account = Json.read(out.resolve("run.json"), JsonNode.class);
        assertThat(account.at("/datasets/0/data/rows").asInt()).isEqualTo(1101);
        assertThat(account.at("/datasets/0/data/duplicates").asInt()).isEqualTo(100);
        assertThat(account.at("/fits/0/train_rows").toString())
                .isEqualTo("{\"flood\":125,\"lonely\":1,\"normal\":350,\"scan\":25}");
        assertThat(account.at("/fits/0/test_rows").toString()).isEqualTo("{\"flood\":125,\"normal\":350,\"scan\":25}");
    }

    @Test
    void threadsShardsAndTheResolvedStudyGiveTheSameScores() throws IOException {
        List<Object> study = List.of(
                "--models",
                "cascade,small=cascade",
                "--set",
                "small.members=1",
                "--repeats",
                2,
                "--search",
                "random",
                "--trials",
                2);
        run(study.toArray()).succeeded();
        Path again = folder.resolve("again");
        Cli.run("run", out.resolve("resolved-study.yaml"), "--out", again, "--threads", 1)
                .succeeded();
        assertThat(Tables.scores(again)).isEqualTo(Tables.scores(out));
        assertThat(again.resolve("resolved-study.yaml")).hasSameTextualContentAs(out.resolve("resolved-study.yaml"));

        Path sharded = folder.resolve("sharded");
        Cli.run("run", "--data", data, study, "--out", sharded, "--shard", "2/2")
                .succeeded();
        Cli.run("report", sharded).refused("lacks 2 of its 4 fits");
        Cli.run("run", "--data", data, study, "--out", sharded, "--shard", "1/2")
                .succeeded();
        Cli.run("report", sharded).succeeded();
        assertThat(Tables.scores(sharded)).isEqualTo(Tables.scores(out));
        assertThat(sharded.resolve("search/small.csv")).hasSameTextualContentAs(out.resolve("search/small.csv"));
    }

    @Test
    void testRowsChangeNothingThatIsFitted() throws IOException {
        Path other = Tables.flows(folder.resolve("other.csv"), 300, 3);
        Files.writeString(other, "1e12,Infinity,sctp,aaa\n,5,gre,worm\n", StandardOpenOption.APPEND);
        List<Object> study = List.of(
                "--models",
                "cascade",
                "--recipe",
                "imbalance-study",
                "--set",
                "prepare.oversample_to=100",
                "--search",
                "grid",
                "--max-false-alarms",
                0.01);
        Cli.run("run", "--data", data, study, "--test", Tables.flows(folder.resolve("test.csv"), 200, 2), "--out", out)
                .succeeded();
        Cli.run("run", "--data", data, study, "--test", other, "--out", folder.resolve("other"))
                .succeeded();
        assertThat(folder.resolve("other/models/cascade.sluice"))
                .hasSameBinaryContentAs(out.resolve("models/cascade.sluice"));
    }

    @Test
    void scoresTestFilesWithoutOverlapAndOnSeenClasses() throws IOException {
        Path test = Tables.flows(folder.resolve("test.csv"), 100, 2);
        Files.write(
                test,
                Stream.concat(
                                Files.readAllLines(data).subList(1, 99).stream(),
                                Stream.of("2000,0.5,tcp,worm", "400,0.5,tcp,worm"))
                        .toList(),
                StandardOpenOption.APPEND);
        assertThat(run("--models", "cascade", "--test", test).succeeded().err())
                .contains("98 of 200 test rows", "worm (2)");
        Map<String, String> row = Tables.read(out.resolve("results.csv")).get(0);
        assertThat(row)
                .containsEntry("test_rows", "200")
                .containsEntry("unseen_attacks_flagged", "0.5")
                .containsKey("balanced_accuracy_without_overlap");
        assertThat(Double.parseDouble(row.get("balanced_accuracy_seen_classes")) * 3 / 4)
                .isCloseTo(Double.parseDouble(row.get("balanced_accuracy")), within(1e-12));
    }

    @Test
    void aLimitOnFalseAlarmsCarriesOverToTestRows() throws IOException {
        Tables.flows(data, 20_000, 1);
        run("--models", "cascade").succeeded();
        double free = Double.parseDouble(Tables.scores(out).get(0).get("false_alarm_rate"));
        run("--models", "cascade", "--max-false-alarms", 0.005, "--overwrite").succeeded();
        assertThat(free).isGreaterThan(0.02);
        assertThat(Double.parseDouble(Tables.scores(out).get(0).get("false_alarm_rate")))
                .isBetween(0.001, 0.012);
    }

    @Test
    void crossValidationTestsEachRowOnce() throws IOException {
        run("--models", "cascade", "--cross-validate", 3).succeeded();
        assertThat(Tables.scores(out)).hasSize(3);
        assertThat(Tables.scores(out).stream()
                        .mapToInt(row -> Integer.parseInt(row.get("test_rows")))
                        .sum())
                .isEqualTo(1000);
    }

    @Test
    void earlierResultsAreNeverOverwrittenUnasked() throws IOException {
        run("--models", "cascade").succeeded();
        String results = Files.readString(out.resolve("results.csv"));
        assertThat(run("--models", "cascade").succeeded().err()).contains("1 finished fits");
        run("--models", "cascade", "--seed", 2).refused("other settings (seed)", "--overwrite");
        run("--models", "cascade", "--label", "nothing", "--overwrite").refused("nothing");
        Tables.flows(data, 1000, 9);
        run("--models", "cascade").refused("have changed");
        assertThat(out.resolve("results.csv")).hasContent(results);

        Files.writeString(out.resolve("notes.txt"), "mine");
        run("--models", "canid", "--overwrite").succeeded();
        assertThat(out.resolve("models").toFile().list()).containsExactly("canid.sluice");
        assertThat(out.resolve("notes.txt")).hasContent("mine");
    }

    @Test
    void somebodyElsesResultsAreLeftAlone() throws IOException {
        AtomicFiles.writeString(out.resolve("results.csv"), "theirs");
        run("--models", "cascade").refused("results.csv already exists");
    }

    @Test
    void classNamesStayTextInSummariesAndPredictions() throws IOException {
        Files.writeString(data, Files.readString(data).replace("scan", "=1+1").replace("flood", "-1"));
        run("--models", "cascade").succeeded();
        assertThat(Tables.read(out.resolve("per-class.csv")))
                .extracting(row -> row.get("class"))
                .containsExactlyInAnyOrder("'=1+1", "-1", "normal");
        Cli predict = Cli.run("predict", "--model", out.resolve("models/cascade.sluice"), "--data", data);
        assertThat(Tables.parse(predict.succeeded().out()))
                .extracting(row -> row.get("prediction"))
                .containsOnly("'=1+1", "-1", "normal");
    }

    @Test
    void aRefusalDoesNotSteerTheTerminal() {
        Cli refused = run("--models", "a\u001b[2Jb");
        refused.refused("a [2Jb");
        assertThat(refused.err()).doesNotContain("\u001b");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--models cascde | Did you mean 'cascade'?",
                "--models cascade,cascade | twice",
                "--models ../x=cascade | cannot name a model",
                "--set cascade.hiden=3 | Did you mean 'hidden'?",
                "--set cascade.hidden=0 | from 1 to 500",
                "--set cascade.filter=cascade | boostron or",
                "--set hidden=3 | MODEL.PARAM",
                "--models canid --set cascade.hidden=3 | not among --models",
                "--label lable | Did you mean 'label'?",
                "--space cascade.hidden=2,3 | need --search",
                "--search grid --space cascade.hidden=2,3 --set cascade.hidden=2 | Pin it or search it",
                "--search gird | Did you mean 'grid'?",
                "--search grid --objective f1 | Unknown metric",
                "--search grid --budget soon | such as 90s",
                "--split time | timestamps",
                "--split file | at least 2 files",
                "--split group | group:COLUMN",
                "--repeats 0 | --repeats",
                "--cross-validate 2 --test flows.csv | cannot take --test",
                "--repeats many | --repeats",
                "--threads 0 | at least 1",
                "--shard 3/2 | does not exist",
                "--test missing.csv | missing.csv",
                "--modles cascade | --models"
            })
    void refusesBadOptions(String options, String message) {
        run((Object[]) options.split(" ")).refused(message);
        run("--models", "cascade", "--set", "cascade.members=1").succeeded();
    }

    @Test
    void aYamlStudyTakesSeveralDatasetsListsAndOverrides() throws IOException {
        Tables.flows(folder.resolve("second.csv"), 400, 2);
        Path study = Files.writeString(folder.resolve("study.yaml"), """
                datasets:
                  - data: flows.csv
                  - {name: two, data: [second.csv], drop: [duration]}
                models: [cascade, canid]
                set: {cascade.members: 1, canid.hidden: 5}
                search: grid
                space:
                  cascade.hidden: [2, 4]
                repeats: 5
                """);
        Cli.run("run", study, "--repeats", 1, "--models", "cascade", "--set", "cascade.passes=1", "--out", out)
                .succeeded();
        assertThat(Tables.scores(out)).extracting(row -> row.get("dataset")).containsExactly("flows", "two");
        assertThat(Tables.read(out.resolve("search/cascade.csv")))
                .extracting(row -> row.get("hidden"))
                .containsExactly("2", "4", "2", "4");
        Detector detector = Detector.load(out.resolve("models/two/cascade.sluice"));
        assertThat(detector.input().featureNames()).containsExactly("bytes", "proto");
        assertThat(detector.model().learner().settings().asText())
                .containsEntry("members", "1")
                .containsEntry("passes", "1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "seed: 1;repeets: 3;folds: 2 | line 2: Unknown key 'repeets'. Did you mean 'repeats'?",
                "datasets:;  - data: a.csv;    lable: x;    name: b | line 3: Unknown key 'lable'",
                "seed: 1;repeats: 2.5 | line 2: the value of 'repeats'",
                "seed: 1;models: | the value of 'models'",
                "seed: 1;seed: 2 | Duplicate field 'seed'",
                "just words | 'key: value'"
            })
    void refusesABadStudyWithItsLine(String yaml, String message) throws IOException {
        Cli.run("run", Files.writeString(folder.resolve("study.yaml"), yaml.replace(';', '\n') + "\n"))
                .refused("study.yaml", message);
    }

    @Test
    void saysWhenOneFeatureGivesTheClassesAwayAndStillUsesIt() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder text = new StringBuilder("ttl,bytes,label\n");
        for (int row = 0; row < 300; row++) {
            int label = random.nextInt(3);
            text.append(60 * label + random.nextInt(20) + "," + random.nextInt(9000) + ","
                    + List.of("normal", "dos", "scan").get(label) + "\n");
        }
        Files.writeString(data, text);
        String finding = "alone nearly gives the classes away: balanced accuracy 0.99";
        assertThat(run("--models", "cart").succeeded().out()).contains("'ttl' " + finding);
        assertThat(Files.readString(out.resolve("report.html"))).contains(finding);
        assertThat(Tables.read(out.resolve("results.csv")).get(0)).containsEntry("balanced_accuracy", "1");
    }

    @Test
    void aSensorsLogWithoutLabelsCanBeInspectedButNotTrainedOn() throws IOException {
        Files.writeString(
                data,
                "ts,td,sa,da,sp,dp,pr,flg,ipkt,ibyt\n2024-01-01 10:00:00,0.5,10.0.0.1,10.0.0.2,4000,22,TCP,...AP...,9,486\n");
        assertThat(Cli.run("inspect", "--data", data, "--json").succeeded().out())
                .contains("nfdump", "\"unlabelled\" : 1");
        run().refused("--label");
    }
}

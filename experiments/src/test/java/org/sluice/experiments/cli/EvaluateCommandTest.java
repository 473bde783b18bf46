package org.sluice.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.AtomicFiles;
import org.sluice.experiments.Cli;
import org.sluice.experiments.Tables;

class EvaluateCommandTest {
    @TempDir
    Path folder;

    private Path flows;
    private Path test;
    private Path out;

    @BeforeEach
    void writeFlows() throws IOException {
        flows = Tables.flows(folder.resolve("flows.csv"), 400, 1);
        test = Tables.flows(folder.resolve("test.csv"), 200, 2);
        out = folder.resolve("out");
    }

    private Path train(String name, Path data, Object... options) {
        Path model = folder.resolve(name + ".sluice");
        Cli.run("train", "--data", data, "--models", "cart", List.of(options), "--out", model)
                .succeeded();
        return model;
    }

    private Cli evaluate(Object models, Object data, Object... options) {
        return Cli.run("evaluate", "--model", models, "--data", data, "--out", out, List.of(options));
    }

    private Path edited(Path file, String name, UnaryOperator<String> line) throws IOException {
        return Files.write(
                folder.resolve(name),
                Files.readAllLines(file).stream().map(line).toList());
    }

    /** Without what depends on the names of the files, or on having the training rows. */
    private static List<Map<String, String>> scores(Path results) throws IOException {
        List<Map<String, String>> rows = Tables.scores(results);
        rows.forEach(row ->
                row.keySet().removeIf(column -> column.equals("dataset") || column.endsWith("_without_overlap")));
        return rows;
    }

    @Test
    void everyScoreIsThatOfAStudyOnTheSameTestFile() throws IOException {
        Path known = edited(flows, "known.csv", line -> line.endsWith("scan") ? "" : line);
        Path study = folder.resolve("study");
        Cli.run(
                        "run",
                        "--data",
                        known,
                        "--test",
                        test,
                        "--models",
                        "cascade,cart,autoencoder",
                        "--set",
                        "autoencoder.epochs=1",
                        "--max-false-alarms",
                        0.1,
                        "--flag-unknown",
                        "--base-rate",
                        0.01,
                        "--out",
                        study,
                        "--threads",
                        1)
                .succeeded();
        List<Path> models = Stream.of("cascade", "cart", "autoencoder")
                .map(name -> study.resolve("models/" + name + ".sluice"))
                .toList();

        String printed = evaluate(models, test, "--base-rate", 0.01).succeeded().out();

        assertThat(scores(out)).hasSize(3).isEqualTo(scores(study));
        assertThat(out.resolve("unseen.csv"))
                .hasContent(Files.readString(study.resolve("unseen.csv")).replace("\nknown,", "\ntest,"));
        assertThat(printed)
                .contains(
                        "test: 200 test rows",
                        "was not checked",
                        "against a limit of 1,000.0",
                        "unseen attacks flagged");
        assertThat(out.resolve("report.html")).content().contains("was not checked", "sluice evaluate --model");
        Cli.run("report", out).succeeded();
    }

    @Test
    void labelsAreReadAsInTrainingWhateverTheirSpelling() throws IOException {
        Path model = train("model", flows);
        evaluate(model, test).succeeded();
        List<Map<String, String>> expected = scores(out);

        Map<UnaryOperator<String>, List<String>> others = Map.of(
                line -> line.replace("flood", "FLOOD.").replace(',', ';'), List.of(),
                line -> line.replace("normal", "BENIGN"), List.of(),
                line -> line.replace("normal", "web"), List.of("--benign", "web"),
                line -> line.replace("label", "truth"), List.of("--label", "truth"));
        for (Map.Entry<UnaryOperator<String>, List<String>> other : others.entrySet()) {
            evaluate(model, edited(test, "other.csv", other.getKey()), other.getValue(), "--overwrite")
                    .succeeded();
            assertThat(scores(out)).isEqualTo(expected);
        }
        evaluate(model, edited(test, "other.csv", line -> line.replace("label", "truth")), "--overwrite")
                .refused("no column 'label'", "--label");
        evaluate(model, test, "--label", "proto", "--overwrite").refused("is a feature");
        assertThat(evaluate(
                                model,
                                edited(test, "other.csv", line -> line.endsWith("normal") ? "" : line),
                                "--overwrite")
                        .succeeded()
                        .err())
                .contains("all count as attacks");
    }

    @Test
    void modelsWithOtherFeaturesOrSpellingsAreRankedTogetherAndOtherLevelsApart() throws IOException {
        Path profile = Files.writeString(folder.resolve("profile.json"), """
                {"name": "own", "recognise": {"signature": ["bytes", "proto"]}, "label": "label", "benign": "normal", "families": {"noise": ["flood", "scan"]}}""");
        List<Path> models = List.of(
                train("plain", flows),
                train("narrow", flows, "--drop", "proto"),
                train(
                        "loud",
                        edited(
                                flows,
                                "loud.csv",
                                line -> line.replace("flood", "FLOOD").replace("normal", "NORMAL"))),
                train("family", flows, "--classes", "family", "--profile", profile));
        Files.delete(profile);

        assertThat(evaluate(models, test).succeeded().out()).doesNotContain("not ranked", "Mean ranks");

        assertThat(Tables.read(out.resolve("results.csv")))
                .extracting(row -> row.get("dataset") + " " + row.get("model"))
                .containsExactly("test-fine plain", "test-fine narrow", "test-fine loud", "test-family family");
        assertThat(Tables.read(out.resolve("per-class.csv")))
                .extracting(row -> row.get("model") + " " + row.get("class") + " " + row.get("support"))
                .contains("loud flood 50", "loud normal 140", "family noise 60");
        assertThat(scores(out).get(2).get("balanced_accuracy"))
                .isEqualTo(scores(out).get(0).get("balanced_accuracy"));
    }

    @Test
    void aModelOfUnlabelledRowsIsScoredByTheLabelsOfTheTestFiles() throws IOException {
        Path bare = edited(
                flows,
                "bare.csv",
                line -> line.matches(".*(scan|flood)") ? "" : line.replaceFirst(",[a-z]+,[a-z]+$", ""));
        Path model = folder.resolve("novel.sluice");
        Cli.run("train", "--data", bare, "--models", "autoencoder", "--set", "autoencoder.epochs=1", "--out", model)
                .succeeded();

        evaluate(List.of(train("cart", flows), model), test).succeeded();

        assertThat(Tables.read(out.resolve("unseen.csv")))
                .extracting(row ->
                        row.get("dataset") + " " + row.get("model") + " " + row.get("attack") + " " + row.get("rows"))
                .containsExactly("test novel flood 50", "test novel scan 10");
    }

    @Test
    void aTrainingFileUnderAnyNameLeadsTheOutputWithTheScoreOfTheOtherFiles() throws IOException {
        Path model = train("model", flows);
        Path more = Tables.flows(folder.resolve("more.csv"), 600, 3);
        evaluate(model, more).succeeded();
        double score = Double.parseDouble(scores(out).get(0).get("balanced_accuracy"));
        Path copy = Files.copy(flows, folder.resolve("copy.csv"));

        Cli both = evaluate(model, List.of(copy, more), "--overwrite").succeeded();

        String fact = "400 of 1,000 test rows (40.0%) are from files that model was trained on";
        assertThat(both.out().lines().findFirst().orElseThrow())
                .contains(fact, String.format(Locale.ROOT, "model scores %.3f", score));
        assertThat(both.err()).contains("copy.csv, as the checksum shows");
        assertThat(out.resolve("report.html")).content().contains("<h2>" + fact);
    }

    @Test
    void filesOfOneNameAreToldApartByTheirFolders() throws IOException {
        evaluate(List.of(train("old/models/My RF", flows), train("new/models/My RF", flows)), test)
                .succeeded();
        assertThat(scores(out)).extracting(row -> row.get("model")).containsExactly("old-my-rf", "new-my-rf");
    }

    @Test
    void nothingIsReplacedThatTheUserDidNotAskFor() throws IOException {
        Path model = train("model", flows);
        Path mine = out.resolve("results.csv");
        AtomicFiles.writeString(mine, "mine");
        evaluate(model, test, "--overwrite").refused("Sluice did not write it");
        assertThat(mine).hasContent("mine");
        mine = Files.move(mine, out.resolve("journal.csv"));

        evaluate(model, test).succeeded();
        evaluate(model, test).succeeded();
        Map<Path, String> before = Tables.contents(out);
        evaluate(model, flows).refused("--overwrite");
        evaluate(train("other", test), test).refused("--overwrite");
        evaluate(model, edited(test, "cut.csv", line -> line.replaceFirst("^[^,]*,", "")), "--overwrite")
                .refused("Cannot score model", "bytes");
        Cli.run("run", "--data", test, "--models", "cart", "--out", out).refused("holds an evaluation");
        Cli.run("train", out, "--out", folder.resolve("next.sluice")).refused("holds an evaluation");
        assertThat(Tables.contents(out)).isEqualTo(before);

        Cli.run("run", "--data", test, "--models", "cart", "--out", out, "--overwrite")
                .succeeded();
        before = Tables.contents(out);
        evaluate(out.resolve("models/cart.sluice"), flows, "--overwrite").refused("holds a study");
        assertThat(Tables.contents(out)).isEqualTo(before);
        assertThat(mine).hasContent("mine");
    }
}

package org.sluice.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.sluice.core.AtomicFiles;
import org.sluice.core.detect.Detector;

/**
 * What users stored with a release must open in every later one. Each archive holds a small study of all nine models as
 * that release wrote it, its data, and each model's predictions.
 */
class StoredFormatsTest {
    @TempDir
    Path folder;

    private Path unpack(String archive) throws IOException {
        try (ZipInputStream zip =
                new ZipInputStream(StoredFormatsTest.class.getResourceAsStream("/stored/" + archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (!entry.isDirectory()) {
                    AtomicFiles.write(folder.resolve(entry.getName()), zip::transferTo);
                }
            }
        }
        return folder.resolve("results");
    }

    static List<String> archives() {
        return List.of("format-1.zip");
    }

    @ParameterizedTest
    @MethodSource("archives")
    void modelsPredictAsTheyDid(String archive) throws IOException {
        File[] models = unpack(archive).resolve("models").toFile().listFiles();
        assertThat(models).hasSize(9);
        for (File model : models) {
            List<Map<String, String>> then = Tables.read(
                    folder.resolve("predictions").resolve(model.getName().replace(".sluice", ".csv")));
            List<Map<String, String>> now =
                    Tables.parse(Cli.run("predict", "--model", model, "--data", folder.resolve("flows.csv"))
                            .succeeded()
                            .out());
            assertThat(now).hasSameSizeAs(then);
            for (int row = 0; row < now.size(); row++) {
                assertThat(now.get(row).get("prediction"))
                        .isEqualTo(then.get(row).get("prediction"));
                assertThat(Double.parseDouble(now.get(row).get("confidence")))
                        .isCloseTo(Double.parseDouble(then.get(row).get("confidence")), within(1e-4));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("archives")
    void resultsAreRebuiltFromTheJournal(String archive) throws IOException {
        Path results = unpack(archive);
        List<Map<String, String>> then = Tables.read(results.resolve("results.csv"));
        Files.delete(results.resolve("results.csv"));
        Cli.run("report", results).succeeded();
        assertThat(Tables.read(results.resolve("results.csv")))
                .zipSatisfy(then, (now, stored) -> assertThat(now).containsAllEntriesOf(stored));
        assertThat(results.resolve("report.html")).isNotEmptyFile();
    }

    @ParameterizedTest
    @MethodSource("archives")
    void anUnfinishedSearchResumesFromItsUnits(String archive) throws IOException {
        Path results = unpack(archive);
        String candidates = Files.readString(results.resolve("search/cart.csv"));
        Path repeat = results.resolve("journal/datasets/flows/repeat-1");
        int files = repeat.resolve("search-cart").toFile().list().length;
        Files.delete(repeat.resolve("cart.json"));
        Files.delete(repeat.resolve("search-cart/result.json"));
        Cli.run("run", results.resolve("resolved-study.yaml"), "--data", folder.resolve("flows.csv"), "--out", results)
                .succeeded();
        assertThat(repeat.resolve("search-cart").toFile().list()).hasSize(files);
        assertThat(results.resolve("search/cart.csv"))
                .content()
                .isEqualTo(candidates.replace("dataset\n", "dataset,case\n").replace("flows\n", "flows,main\n"));
    }

    @ParameterizedTest
    @MethodSource("archives")
    void modelsAreEvaluatedAsTheyPredictedAndSayWhatTheyDoNotKnow(String archive) throws IOException {
        List<File> models = List.of(unpack(archive).resolve("models").toFile().listFiles());
        Path out = folder.resolve("evaluation");
        List<Map<String, String>> flows = Tables.read(folder.resolve("flows.csv"));

        assertThat(Cli.run("evaluate", "--model", models, "--data", folder.resolve("flows.csv"), "--out", out)
                        .succeeded()
                        .out())
                .contains("no record of the training files", "was not checked");

        assertThat(Tables.read(out.resolve("results.csv"))).hasSize(9).allSatisfy(scores -> {
            List<Map<String, String>> then = Tables.read(folder.resolve("predictions/" + scores.get("model") + ".csv"));
            long right = IntStream.range(0, flows.size())
                    .filter(row -> then.get(row)
                            .get("prediction")
                            .equals(flows.get(row).get("label")))
                    .count();
            assertThat(Double.parseDouble(scores.get("accuracy")))
                    .isCloseTo(right / (double) flows.size(), within(1e-6));
            assertThat(scores.get("train_rows")).isEmpty();
        });
        assertThat(Cli.run("describe", models.get(0)).succeeded().out()).contains("no record of its version");
        Cli.run(
                        "train",
                        folder.resolve("results"),
                        "--models",
                        "canid",
                        "--data",
                        folder.resolve("flows.csv"),
                        "--out",
                        folder.resolve("all.sluice"))
                .succeeded();
        assertThat(Detector.load(folder.resolve("all.sluice"))
                        .model()
                        .learner()
                        .settings()
                        .asText())
                .containsEntry("candidates", "0");
    }

    private Cli resume(Path results, Object... options) {
        return Cli.run(
                "run",
                results.resolve("resolved-study.yaml"),
                "--data",
                folder.resolve("flows.csv"),
                "--out",
                results,
                List.of(options));
    }

    @ParameterizedTest
    @MethodSource("archives")
    void aStoredStudyGrowsToTheScoresOfAFreshOne(String archive) throws IOException {
        Path results = unpack(archive);
        Map<String, String> then = Tables.read(results.resolve("results.csv")).get(5);
        Path fresh = Files.createDirectory(folder.resolve("fresh"));
        Files.copy(results.resolve("resolved-study.yaml"), fresh.resolve("resolved-study.yaml"));

        resume(results, "--models", "cart,rf", "--repeats", 2).succeeded();
        resume(fresh, "--models", "cart,rf", "--repeats", 2).succeeded();

        UnaryOperator<List<Map<String, String>>> added = scores ->
                scores.stream().filter(row -> row.get("repeat").equals("2")).toList();
        assertThat(added.apply(Tables.scores(results))).hasSize(2).isEqualTo(added.apply(Tables.scores(fresh)));
        assertThat(Tables.read(results.resolve("results.csv")).get(0)).containsAllEntriesOf(then);
        assertThat(results.resolve("models").toFile().list()).hasSize(9);
    }

    @ParameterizedTest
    @MethodSource("archives")
    void aStoredStudyThatNoLongerHoldsIsLeftWhole(String archive) throws IOException {
        Path results = unpack(archive);
        Path study = results.resolve("journal/study.json");
        Map<Path, String> before = Tables.contents(results);
        resume(results, "--seed", 7).refused("seed was 1 and is now 7");
        assertThat(Tables.contents(results)).isEqualTo(before);

        // Stands for a release that draws other rows from the same settings.
        Files.writeString(study, Files.readString(study).replace("\"seed\":1", "\"seed\":7"));
        before = Tables.contents(results);
        resume(results, "--seed", 7).refused("other rows");
        assertThat(Tables.contents(results)).isEqualTo(before);
    }

    @ParameterizedTest
    @MethodSource("archives")
    void overwritingAStoredStudySparesTheUsersFiles(String archive) throws IOException {
        Path results = unpack(archive);
        List<Path> own = List.of(
                results.resolve("journal/draft.tex"),
                results.resolve("journal/datasets/flows/repeat-1/notes.json"),
                results.resolve("models/best.sluice"));
        own.forEach(file -> AtomicFiles.writeString(file, "mine"));

        resume(results, "--models", "cart", "--overwrite").succeeded();

        assertThat(own).allSatisfy(file -> assertThat(file).hasContent("mine"));
        assertThat(results.resolve("models").toFile().list()).containsExactlyInAnyOrder("best.sluice", "cart.sluice");
        assertThat(results.resolve("journal/datasets/flows/repeat-1/search-rf")).doesNotExist();
    }

    @Test
    void aStoredCanidKeepsTheSearchThatItWasFittedWith() throws IOException {
        Path results = unpack("format-1.zip");
        assertThat(Cli.run(
                                "run",
                                results.resolve("resolved-study.yaml"),
                                "--data",
                                folder.resolve("flows.csv"),
                                "--out",
                                results)
                        .succeeded()
                        .err())
                .contains("canid.candidates=0", "canid.sample_rows=0");
    }
}

package org.sluice.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.Explanation;
import org.sluice.core.detect.Predictions;
import org.sluice.core.learn.Learner;
import org.sluice.experiments.measure.UsualReasons;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyRunner;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.Recipe;

/** Explanations and single records, on flows whose causes are known. */
class ExplanationTest {
    private static final List<String> COLUMNS =
            List.of("Sent Bytes", "received", "logins", "resets", "service", "jitter", "gap", "ttl");

    /** A flood has one cause, a break-in needs two together, and a tunnel is a service. The other columns are noise. */
    private static final Map<String, List<String>> CAUSES = Map.of(
            "flood", List.of("Sent Bytes"), "break-in", List.of("logins", "resets"), "tunnel", List.of("service"));

    @TempDir
    static Path folder;

    private static Dataset train;
    private static Dataset test;

    private static Path flows(String name, long seed, int rows) throws IOException {
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>(List.of(String.join(",", COLUMNS) + ",label"));
        for (int row = 0; row < rows; row++) {
            String label = List.of("flood", "break-in", "tunnel", "benign").get(Math.min(3, row % 10));
            int busy = label.equals("benign") ? random.nextInt(6) : -1;
            lines.add(Stream.of(
                            random.nextInt(100) + (label.equals("flood") ? 5000 : 500),
                            random.nextInt(1000),
                            label.equals("break-in") || busy == 0 ? 9 : 0,
                            label.equals("break-in") || busy == 1 ? 7 : 0,
                            label.equals("tunnel") ? "irc" : random.nextInt(4) == 0 ? "dns" : "http",
                            random.nextInt(1000) / 8.0,
                            random.nextInt(5) == 0 ? "" : random.nextInt(50),
                            random.nextInt(64),
                            label)
                    .map(String::valueOf)
                    .collect(Collectors.joining(",")));
        }
        return Files.write(folder.resolve(name), lines);
    }

    @BeforeAll
    static void read() throws IOException {
        Flows flows = Flows.read(flows("train.csv", 1, 3000));
        train = flows.dataset();
        test = flows.readTest(List.of(flows("test.csv", 2, 300)), Monitor.SILENT)
                .dataset();
    }

    private static Detector fit(String model) {
        return Detector.fit(Recipe.DEFAULT, Learner.named(model), train, 1);
    }

    private static List<Map<String, String>> records() throws IOException {
        return Tables.read(folder.resolve("test.csv"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cascade", "canid", "xgboost", "rf", "adaboost", "cart", "knn", "qda", "mlp", "two-step"})
    void theFirstReasonsAreTheKnownCauses(String model) {
        Detector detector = fit(model);
        Predictions answers = detector.predict(test);
        List<Explanation> explanations = detector.explain(test, answers, 2);
        int[] flagged = answers.flagged();
        Map<String, Integer> right = new TreeMap<>();
        for (int i = 0; i < flagged.length; i++) {
            String attack = test.classes().get(test.labels()[flagged[i]]);
            List<String> causes = CAUSES.getOrDefault(attack, List.of());
            Set<String> first = explanations.get(i).reasons().stream()
                    .limit(causes.size())
                    .map(Explanation.Reason::column)
                    .collect(Collectors.toSet());
            right.merge(attack, first.equals(Set.copyOf(causes)) ? 1 : 0, Integer::sum);
        }
        CAUSES.keySet()
                .forEach(attack -> assertThat(right.get(attack)).as(attack).isGreaterThan(24));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cascade", "canid"})
    void aCascadeNamesTheStageThatClaimedTheFlow(String model) {
        Detector detector = fit(model);
        Dataset flood = test.slice(0, 1);
        int stage = detector.explain(flood, detector.predict(flood), 1)
                .get(0)
                .stage()
                .orElseThrow();
        int label = detector.model().classifier().stages().get(stage - 1).label();
        assertThat(detector.model().classes().get(label)).isEqualTo("flood");
    }

    @Test
    void aSavedModelGivesEachValueBesideTheUsualOne() {
        Path file = folder.resolve("cart.sluice");
        fit("cart").save(file);
        Detector detector = Detector.load(file);
        Dataset rows = test.slice(1, 3);
        List<Explanation> explanations = detector.explain(rows, detector.predict(rows), 3);
        assertThat(explanations.get(0).reasons())
                .extracting(Explanation.Reason::text)
                .containsExactlyInAnyOrder("logins=9 (usually 0)", "resets=7 (usually 0)");
        assertThat(explanations.get(1).text()).isEqualTo("service=irc (usually http)");
        assertThat(explanations.get(1).stage()).isEmpty();
    }

    @Test
    void causesThatNeitherAloneNorByTheirAbsenceChangeAnythingAreStillFound() {
        SplittableRandom random = new SplittableRandom(1);
        float[][] columns = new float[4][2000];
        int[] labels = new int[2000];
        for (int row = 0; row < labels.length; row++) {
            for (float[] column : columns) {
                column[row] = random.nextInt(10) < 3 ? 1 : 0;
            }
            labels[row] = columns[0][row] + columns[1][row] + columns[2][row] + columns[3][row] >= 2 ? 1 : 0;
        }
        Schema schema = new Schema(
                Stream.of("a", "b", "c", "d").map(Feature::number).toList(),
                List.of("benign", "two"),
                "benign",
                Map.of());
        Detector detector = Detector.fit(Recipe.DEFAULT, Learner.named("cart"), Dataset.of(schema, columns, labels), 1);
        Dataset all = detector.read(Map.of("a", 1, "b", 1, "c", 1, "d", 1));
        assertThat(detector.explain(all, detector.predict(all), 4).get(0).reasons())
                .isNotEmpty();
    }

    @Test
    void recordsFromManyThreadsGetTheAnswersOfTheFile() throws IOException {
        Detector detector = fit("cascade");
        Predictions ofFile = detector.predict(test);
        List<Map<String, String>> records = records();
        List<Predictions> single =
                Parallel.withThreads(4, () -> Parallel.map(records.size(), row -> detector.predict(records.get(row))));
        for (int row = 0; row < records.size(); row++) {
            assertThat(single.get(row).className(0)).isEqualTo(ofFile.className(row));
            assertThat(single.get(row).attackScores()).containsExactly(ofFile.attackScores()[row]);
        }
    }

    @Test
    void aRecordIsReadAsAFileWouldBe() {
        Detector detector = fit("cart");
        Map<String, Object> record = new HashMap<>(Map.of(
                "sent_bytes",
                5050L,
                "received",
                " 1,000 ",
                "LOGINS",
                0,
                "resets",
                "0x0",
                "service",
                "HTTP",
                "jitter",
                1.5,
                "ttl",
                3,
                "note",
                "any"));
        Dataset row = detector.read(record);
        assertThat(IntStream.range(0, row.width())
                        .mapToObj(j -> row.features().get(j).text(row.value(0, j))))
                .containsExactly("5050", "1000", "0", "0", "http", "1.5", "", "3");

        record.put("ttl", "long");
        assertThatThrownBy(() -> detector.predict(record))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("'ttl'", "'long'");
        record.remove("ttl");
        assertThatThrownBy(() -> detector.predict(record))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("lacks", "ttl");
    }

    @Test
    void theReportShowsEachAttacksUsualReasons() throws IOException {
        Path out = folder.resolve("study");
        Study study = new Study();
        study.data = List.of(folder.resolve("train.csv").toString());
        study.models = List.of("cart");
        Results results = StudyRunner.run(study, out);
        assertThat(results.usualReasons("train", "cart").orElseThrow().reasons())
                .contains(new UsualReasons.Reason("tunnel", "service", "irc", "http", 1));
        assertThat(Files.readString(out.resolve("report.html"))).contains("Why each attack is flagged");
    }
}

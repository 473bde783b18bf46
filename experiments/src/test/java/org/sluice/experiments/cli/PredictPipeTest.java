package org.sluice.experiments.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sluice.core.Json;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.detect.Detector;
import org.sluice.core.learn.Learner;
import org.sluice.experiments.Cli;
import org.sluice.experiments.LearnerContractTest;
import org.sluice.experiments.Tables;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.ReadOptions;
import org.sluice.pipelines.Recipe;
import org.sluice.pipelines.table.Limits;
import tools.jackson.databind.JsonNode;

/** {@code predict} on standard input, and what it can write. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PredictPipeTest {
    private static final String HEADER = "bytes,duration,proto\n";
    private static final String NORMAL = "400,0.5,tcp\n";
    private static final String FLOOD = "1100,0.5,tcp\n";

    @TempDir
    static Path folder;

    private static Path train;
    private static Path test;

    @BeforeAll
    static void writeFlows() throws IOException {
        train = Tables.flows(folder.resolve("train.csv"), 400, 1);
        test = Tables.flows(folder.resolve("test.csv"), 120, 2);
    }

    private static Path model(String name) {
        Path file = folder.resolve(name + ".sluice");
        if (!Files.exists(file)) {
            Learner learner = LearnerContractTest.learners()
                    .filter(known -> known.name().equals(name))
                    .findFirst()
                    .orElseThrow();
            Parallel.withThreads(
                            1,
                            () -> Detector.fit(
                                    Recipe.DEFAULT, learner, Flows.read(train).dataset(), 1))
                    .save(file);
        }
        return file;
    }

    /** The text arrives {@code step} bytes at a time. */
    private static Cli trickled(String name, String text, int step, Object... options) {
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)) {
            @Override
            public synchronized int read(byte[] bytes, int from, int length) {
                return super.read(bytes, from, Math.min(length, step));
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        });
        try {
            return Cli.run("predict", "--model", model(name), "--data", "-", List.of(options));
        } finally {
            System.setIn(before);
        }
    }

    private static Cli piped(String text, Object... options) {
        return trickled("cart", text, Integer.MAX_VALUE, options);
    }

    private static Cli filed(String text, Object... options) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "flows", ".txt"), text);
        return Cli.run("predict", "--model", model("cart"), "--data", file, List.of(options));
    }

    private static List<String> verdicts(Cli run) {
        return Tables.parse(run.out()).stream()
                .map(row -> row.get("row") + " " + row.get("prediction"))
                .toList();
    }

    private static String zeek(String fields) {
        return "#separator \\x09\n#unset_field\t-\n#path\tconn\n#fields\t" + fields.replace(' ', '\t') + "\n";
    }

    static List<String> models() {
        return List.copyOf(Learner.names());
    }

    @ParameterizedTest
    @MethodSource("models")
    void streamedAnswersAreTheFiles(String name) throws IOException {
        String expected = Cli.run("predict", "--model", model(name), "--data", test, "--probabilities")
                .succeeded()
                .out();
        List<String> lines = Files.readAllLines(test);
        // Waiting for each answer makes every chunk one row.
        try (Conversation live = new Conversation(model(name), "--probabilities")) {
            live.send(lines.get(0) + "\n");
            List<String> answers = new ArrayList<>();
            for (String line : lines.subList(1, lines.size())) {
                live.send(line + "\n");
                if (answers.isEmpty()) {
                    answers.add(live.answer());
                }
                answers.add(live.answer());
            }
            assertThat(answers).isEqualTo(expected.lines().toList());
        }
        assertThat(trickled(name, Files.readString(test), 997, "--probabilities")
                        .succeeded()
                        .out())
                .isEqualTo(expected);
    }

    static Stream<String> forms() {
        return Stream.of(
                "\uFEFF" + (HEADER + NORMAL + FLOOD).replace("\n", "\r\n"),
                (HEADER + NORMAL + FLOOD).replace("\n", "\r").strip(),
                "Export,2024\n\nProto;Bytes;Duration\ntcp;400;0,5\n;;\ntcp;1.100;0,25\nProto;Bytes;Duration\nicmp;5;1\n",
                "\"bytes\",\"duration\",\"proto\"\n\"400\",\"0,5\",\"tcp\"\n\"1,100\",\"0,5\",\"a,\"\"b\"\n",
                "bytes|duration|proto\n# a remark\n400|0.5|tcp\n1100||\n",
                zeek("bytes duration proto") + "400\t0.5\ttcp\n#close\tnow\n" + zeek("bytes duration proto")
                        + "1100\t-\t-\n",
                "% flows\n@relation r\n@attribute bytes real\n@attribute duration real\n@attribute proto {tcp}\n@data\n"
                        + NORMAL + FLOOD,
                "{\"bytes\":1100}\n\n{\"Proto\":\"icmp\",\"bytes\":400,\"x\":{\"y\":1}}\n{\"bytes\":400,\"duration\":0.5}\n",
                "{\"event_type\":\"dns\",\"proto\":\"udp\"}\n{\"event_type\":\"flow\",\"bytes\":1100,\"proto\":\"tcp\"}\n"
                        + "{\"event_type\":\"alert\",\"bytes\":1}\n{\"event_type\":\"flow\",\"bytes\":400,\"duration\":1}\n");
    }

    @ParameterizedTest
    @MethodSource("forms")
    void everyLineBasedFormIsReadAsItsFile(String text) throws IOException {
        String expected = filed(text, "--columns", "bytes,proto").succeeded().out();
        assertThat(expected.lines()).hasSizeGreaterThan(2);
        for (int step : new int[] {1, 7, 1000}) {
            assertThat(trickled("cart", text, step, "--columns", "bytes,proto")
                            .succeeded()
                            .out())
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sensors/zeek-conn.log",
                "sensors/zeek-conn-json.log",
                "sensors/suricata-eve.json",
                "sensors/argus.csv",
                "sensors/iot-23.conn.log.labeled",
                "nsl-kdd/KDDTest+.txt.gz",
                "cic-ids2017/multiclass_9971.csv.gz"
            })
    void realLogsAreReadAsTheirFiles(String name) throws IOException {
        Path log = Tables.publicData(name);
        Dataset rows = Flows.readTakingUnlabelledAsBenign(List.of(log), ReadOptions.DEFAULT, Monitor.SILENT)
                .dataset();
        Path model = folder.resolve("real.sluice");
        Detector.fit(Recipe.DEFAULT, Learner.named(rows.classes().size() > 1 ? "cart" : "autoencoder"), rows, 1)
                .save(model);
        Cli expected = Cli.run("predict", "--model", model, "--data", log, "--probabilities")
                .succeeded();
        InputStream before = System.in;
        try (InputStream in = Files.newInputStream(log)) {
            System.setIn(in);
            assertThat(Cli.run("predict", "--model", model, "--data", "-", "--probabilities")
                            .succeeded()
                            .out())
                    .isEqualTo(expected.out());
        } finally {
            System.setIn(before);
        }
    }

    @Test
    void aRotatedLogMayChangeItsColumns() {
        String zeek = zeek("bytes duration proto") + "400\t0.5\ttcp\n#close\tnow\n" + zeek("bytes duration proto")
                + "#close\tnow\n" + zeek("duration bytes proto") + "0.5\t1100\ttcp\n" + zeek("uid proto bytes duration")
                + "C1\ttcp\t400\t0.5\n";
        String csv = HEADER + NORMAL + "duration,bytes,proto\n0.5,1100,tcp\nuid;proto;bytes;duration\nC1;tcp;400;0,5\n";
        for (String text : List.of(zeek, csv)) {
            assertThat(verdicts(piped(text).succeeded())).containsExactly("1 normal", "2 flood", "3 normal");
        }
        Cli lacking = piped(HEADER + FLOOD + "bytes,packets,proto\n" + NORMAL);
        lacking.refused("line 3", "duration");
        assertThat(verdicts(lacking)).containsExactly("1 flood");
    }

    @Test
    void aNewHeaderIsNoFlowWhereEveryFeatureIsACategory() throws IOException {
        Path words = Files.writeString(
                folder.resolve("words.csv"),
                "proto,state,label\n"
                        + "tcp,open,normal\nudp,open,normal\ntcp,reset,scan\nudp,reset,scan\n".repeat(10));
        Detector.fit(Recipe.DEFAULT, Learner.named("cart"), Flows.read(words).dataset(), 1)
                .save(folder.resolve("words.sluice"));
        assertThat(verdicts(trickled("words", "proto,state\ntcp,reset\nstate,proto\nopen,tcp\nreset,udp\n", 100)
                        .succeeded()))
                .containsExactly("1 scan", "2 normal", "3 scan");
    }

    @Test
    void aStartBelowTheHeaderNamesTheRemedy() {
        piped("400\t0.5\ttcp\n".repeat(10)).refused("tail -n +1 -F");
        piped(NORMAL).refused("tail -n +1 -F");
        piped("PAR1\0\0\n").refused("Parquet");
        assertThat(piped("").succeeded().out()).isEmpty();
    }

    static Stream<String> badLines() {
        return Stream.of(
                "12x,0.5,tcp",
                "400,0.5",
                "400,0.5,tcp,9",
                "400,0.5,\"tcp",
                "4\"0,0.5,\"tcp",
                "9".repeat(Limits.LINE_BYTES * 2));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("badLines")
    void aBadLineCostsOnlyItself(String bad) {
        Cli run = piped(HEADER + NORMAL + bad + "\n" + FLOOD + bad + "\n" + NORMAL);
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.err()).contains("standard input, line 3", "standard input, line 5", "3 flows", "2 bad lines");
        assertThat(verdicts(run)).containsExactly("1 normal", "3 flood", "5 normal");
    }

    @Test
    void brokenJsonCostsOnlyItsLine() {
        Cli run = piped(
                "tes\":4}\n{\"bytes\":400}\n{\"bytes\":\n{\"bytes\":1100}\n{\"other\":1}\n{\"bytes\":1} x\n{\"bytes\":400}\n");
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.err()).contains("line 1:", "line 3:", "line 5:", "line 6:", "4 bad lines");
        assertThat(verdicts(run)).containsExactly("2 normal", "4 flood", "7 normal");
    }

    @Test
    void everyLineIsAnsweredOrReported() {
        SplittableRandom random = new SplittableRandom(1);
        List<String> bad = badLines().limit(5).toList();
        StringBuilder text = new StringBuilder(HEADER);
        List<String> expected = new ArrayList<>();
        for (int row = 1; row <= 30_000; row++) {
            int kind = random.nextInt(200);
            text.append(kind < bad.size() ? bad.get(kind) + "\n" : kind % 2 == 0 ? NORMAL : FLOOD);
            if (kind >= bad.size()) {
                expected.add(row + (kind % 2 == 0 ? " normal" : " flood"));
            }
        }
        Cli run = trickled("cart", text.toString(), 5_000);
        assertThat(verdicts(run)).isEqualTo(expected);
        assertThat(run.err().lines().filter(line -> line.startsWith("Passed over")))
                .hasSize(30_000 - expected.size());
    }

    @Test
    void skippedEventsAreReportedBeforeTheEnd() throws IOException {
        try (Conversation live = new Conversation(model("cart"), "--format", "jsonl")) {
            for (int row = 1; row <= 2; row++) {
                live.send("{\"event_type\":\"stats\"}\n{\"event_type\":\"flow\",\"bytes\":400}\n");
                assertThat(live.answer()).startsWith("{\"row\":" + row + ",\"prediction\":\"normal\",\"confidence\":");
            }
            assertThat(live.err.toString()).contains("So far", "1 other event");
        }
    }

    @Test
    void alertsCarryTheirColumnsAsWritten() throws IOException {
        String text = zeek("id bytes duration proto") + "007\t400\t0.5\ttcp\n=1+1\t1100.00\t-\ttcp\n";
        for (Cli run : List.of(
                piped(text, "--alerts", "--columns", "id,bytes,duration"),
                filed(text, "--alerts", "--columns", "id,bytes,duration"))) {
            assertThat(run.succeeded().out())
                    .matches("row,prediction,confidence,id,bytes,duration\n2,flood,[\\d.]+,'=1\\+1,1100.00,-\n");
        }
        assertThat(piped(text, "--columns", "id", "--format", "jsonl")
                        .succeeded()
                        .out()
                        .lines())
                .satisfiesExactly(
                        line -> assertThat(line).endsWith(",\"id\":\"007\"}"),
                        line -> assertThat(line).endsWith(",\"id\":\"=1+1\"}"));
        piped(text, "--columns", "uid").refused("no column 'uid'", "id, bytes");
        filed(text, "--columns", "uid").refused("no column 'uid'");
        piped(text, "--columns", "row").refused("'row'", "already");
        filed(text, "--columns", "id,id").refused("twice");
        filed(text, "--format", "xml").refused("jsonl");
    }

    @Test
    void flaggedFlowsAreExplained() throws IOException {
        String text = HEADER + NORMAL + FLOOD;
        assertThat(Tables.parse(
                        trickled("cascade", text, 5, "--explain", 1).succeeded().out()))
                .satisfiesExactly(
                        row -> assertThat(row).containsEntry("reasons", "").containsEntry("stage", ""), row -> {
                            assertThat(row.get("reasons")).startsWith("bytes=1100 (usually ");
                            assertThat(row.get("stage")).matches("[1-9]");
                        });
        assertThat(filed(text, "--explain", 1).succeeded().out()).startsWith("row,prediction,confidence,reasons\n");
        JsonNode alert = Json.MAPPER.readTree(piped(text, "--explain", 1, "--alerts", "--format", "jsonl")
                .succeeded()
                .out());
        assertThat(alert.at("/reasons/0/column").asString()).isEqualTo("bytes");
        assertThat(alert.at("/reasons/0/value").asString()).isEqualTo("1100");
        assertThat(alert.at("/reasons/0/share").asDouble()).isBetween(0.5, 1.0);
        piped(text, "--explain", 0).refused("at least 1");
    }

    @Test
    void severalFilesAreNamed() throws IOException {
        Path first = Files.writeString(folder.resolve("a.csv"), HEADER + NORMAL);
        Path second = Files.writeString(folder.resolve("b.csv"), HEADER + "\n" + FLOOD);
        assertThat(Tables.parse(Cli.run("predict", "--model", model("cart"), "--data", first, second)
                        .succeeded()
                        .out()))
                .extracting(row -> row.get("row") + " " + row.get("file") + " " + row.get("line"))
                .containsExactly("1 " + first + " 2", "2 " + second + " 3");
        Cli.run("predict", "--model", model("cart"), "--data", first, "-").refused("only --data");
    }

    @Test
    void aSignalLetsTheAnswersThatAreDueGoOut() throws IOException, InterruptedException {
        Path err = folder.resolve("err.txt");
        Process process = start(err, "-");
        try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8);
                Writer in = process.outputWriter(StandardCharsets.UTF_8)) {
            in.append(HEADER + NORMAL).flush();
            assertThat(out.readLine()).startsWith("row,");
            // More answers than a pipe holds, so that the signal finds them unwritten.
            in.append(FLOOD.repeat(20_000)).append("11").flush();
            process.toHandle().destroy();
            assertThat(out.lines().toList()).hasSize(20_001).last().asString().matches("20001,flood,\\d\\.\\d{6}");
            assertThat(process.waitFor()).isEqualTo(3);
        }
        assertThat(err).content().contains("line 20003: only a part", "Read 20,001 flows");
    }

    @Test
    void aClosedReaderEndsTheCommandOnAFifo() throws IOException, InterruptedException {
        Path fifo = folder.resolve("fifo");
        assertThat(new ProcessBuilder("mkfifo", fifo.toString()).start().waitFor())
                .isZero();
        Process process = start(folder.resolve("fifo.txt"), fifo);
        try (Writer in = Files.newBufferedWriter(fifo)) {
            in.append(HEADER + NORMAL).flush();
            try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
                assertThat(out.readLine()).startsWith("row,");
            }
            in.append(FLOOD).flush();
            assertThat(process.waitFor()).isEqualTo(1);
        }
    }

    private static Process start(Path err, Object data) throws IOException {
        return Cli.java(Sluice.class.getName(), List.of(), "predict", "--model", model("cart"), "--data", data)
                .redirectErrorStream(false)
                .redirectError(err.toFile())
                .start();
    }
}

package org.sluice.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.process.Shell;

/** Runs the commands of docs/detector.md in a shell, as they are written. */
class DetectorPageTest {
    private static final String FIELDS =
            "ts uid id.orig_h id.orig_p id.resp_h id.resp_p proto service duration orig_bytes resp_bytes conn_state orig_pkts";
    private static final String TYPES = "time string addr port addr port enum string interval count count string count";

    @TempDir
    Path folder;

    private final Random random = new Random(1);

    private static List<String> header(boolean labelled) {
        return List.of(
                "#separator \\x09",
                "#unset_field\t-",
                "#path\tconn",
                ("#fields " + FIELDS + (labelled ? " label" : "")).replace(' ', '\t'),
                ("#types " + TYPES + (labelled ? " string" : "")).replace(' ', '\t'));
    }

    /** A flood sends many packets, and a scan gets no answer. */
    private String flow(String kind, String source) {
        return Stream.of(
                        1_700_000_000 + random.nextInt(86_400) + ".000001",
                        "C" + random.nextInt(Integer.MAX_VALUE),
                        source,
                        1024 + random.nextInt(60_000),
                        "192.0.2.1",
                        random.nextBoolean() ? 80 : 443,
                        "tcp",
                        random.nextBoolean() ? "http" : "-",
                        random.nextInt(1000) / 100.0,
                        random.nextInt(2000),
                        random.nextInt(9000),
                        kind.equals("scan") ? "S0" : "SF",
                        random.nextInt(20) + (kind.equals("flood") ? 900 : 2))
                .map(String::valueOf)
                .collect(Collectors.joining("\t"));
    }

    private void labelledLog(String name) throws IOException {
        List<String> lines = new ArrayList<>(header(true));
        for (int row = 0; row < 2000; row++) {
            String kind = List.of("flood", "scan", "benign").get(Math.min(2, random.nextInt(12)));
            lines.add(flow(kind, "198.51.100." + random.nextInt(200)) + "\t" + kind);
        }
        Files.write(folder.resolve(name), lines);
    }

    @Test
    @Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void goesFromLabelledLogsToExplainedAlertsOnAPipe() throws Exception {
        labelledLog("monday.log");
        labelledLog("tuesday.log");
        Path live = Files.write(folder.resolve("conn.log"), header(false));
        Files.write(live, List.of(flow("flood", "203.0.113.1")), StandardOpenOption.APPEND);
        String launcher = Cli.java(Sluice.class.getName(), List.of()).command().stream()
                .map(Shell::quoted)
                .collect(Collectors.joining(" ", "#!/bin/sh\nexec ", " \"$@\"\n"));
        assertThat(Files.writeString(folder.resolve("sluice"), launcher)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        String page = String.join(
                "", DocsTest.blocks(Path.of(System.getProperty("sluice.root"), "docs", "detector.md"), "sh"));

        Path messages = folder.resolve("messages.txt");
        Process shell = new ProcessBuilder("sh", "-e", "-c", page)
                .directory(folder.toFile())
                .redirectError(messages.toFile())
                .start();
        try (BufferedReader out = shell.inputReader()) {
            try {
                assertThat(lineWith(out, "203.0.113.1"))
                        .as(Files.readString(messages))
                        .contains("flood", "orig_pkts=9");
                assertThat(folder.resolve("results/tuesday/report.html")).exists();

                Files.move(live, folder.resolve("conn.old"));
                Files.write(
                        live,
                        Stream.concat(header(false).stream(), Stream.of(flow("scan", "203.0.113.2")))
                                .toList());
                assertThat(lineWith(out, "203.0.113.2")).contains("scan", "conn_state=s0 (usually sf)");
            } finally {
                shell.descendants().forEach(ProcessHandle::destroyForcibly);
                shell.destroyForcibly();
            }
        }
    }

    private static String lineWith(BufferedReader out, String text) {
        return out.lines().filter(line -> line.contains(text)).findFirst().orElse("");
    }
}

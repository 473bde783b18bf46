package org.sluice.experiments.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.sluice.experiments.Tables;
import org.sluice.experiments.process.Program;

/** Tests on the cluster of {@code .ci/with-slurm}, whose arrays hold four tasks. They never submit to any other. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
abstract class PrivateSlurm {
    static final String VARIABLE = "SLUICE_PRIVATE_SLURM";

    @BeforeAll
    static void needsTheCluster() {
        assumeTrue(System.getenv(VARIABLE) != null, "Needs a private Slurm: run .ci/with-slurm mvn verify");
    }

    @AfterEach
    void emptyTheQueue() throws InterruptedException {
        slurm("scancel", "--partition=test");
        await(() -> slurm("squeue", "--noheader").isEmpty());
    }

    static String slurm(String... command) {
        Program program = Program.run(List.of(command)).orElseThrow();
        assertThat(program.succeeded()).as(program.complaint()).isTrue();
        return program.out().strip();
    }

    /** What squeue says of a job or task, ended or not. */
    static String queued(String id, String format) {
        return slurm("squeue", "--noheader", "--states=all", "--jobs=" + id, "--format=" + format);
    }

    /** The test's time limit ends a wait that is in vain. */
    static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(200);
        }
    }

    /** The same files, and the same cells in every table, but for times. */
    static void assertSameResults(Path submitted, Path local) throws IOException {
        Map<Path, Object> expected = outputs(local);
        Map<Path, Object> actual = outputs(submitted);
        assertThat(actual.keySet()).contains(Path.of("results.csv")).isEqualTo(expected.keySet());
        expected.forEach((file, content) -> assertThat(actual.get(file))
                .as(submitted.resolve(file).toString())
                .isEqualTo(content));
    }

    private static Map<Path, Object> outputs(Path folder) throws IOException {
        Map<Path, Object> outputs = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(Files::isRegularFile).map(folder::relativize).toList()) {
                if (!file.toString().matches("(.*/)?(journal/|\\.).*")) {
                    outputs.put(file, file.toString().endsWith(".csv") ? withoutTimes(folder.resolve(file)) : "");
                }
            }
        }
        return outputs;
    }

    private static List<Map<String, String>> withoutTimes(Path table) throws IOException {
        List<Map<String, String>> rows = Tables.read(table);
        rows.forEach(row -> row.keySet().removeIf(column -> column.matches(".*(seconds?| s)")));
        return rows;
    }
}

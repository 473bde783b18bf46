package org.sluice.experiments;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.core.Checksums;

/** Small flow files to run on, and CSV outputs to check. */
public final class Tables {
    private Tables() {}

    /** Normal flows, floods (many bytes) and a few scans (on icmp), with some overlap in size. */
    public static Path flows(Path file, int rows, long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> lines = new ArrayList<>(List.of("bytes,duration,proto,label"));
        for (int row = 0; row < rows; row++) {
            String label = row % 20 == 0 ? "scan" : row % 4 == 1 ? "flood" : "normal";
            double bytes = (label.equals("flood") ? 900 : 500) + 100 * random.nextGaussian();
            String proto =
                    label.equals("scan") || random.nextInt(50) == 0 ? "icmp" : random.nextBoolean() ? "tcp" : "udp";
            lines.add(String.format(Locale.ROOT, "%.2f,%.3f,%s,%s", bytes, random.nextDouble(), proto, label));
        }
        return Files.write(file, lines);
    }

    /** The same, a minute apart from 1 March 2024. */
    public static Path timedFlows(Path file, int rows, long seed) throws IOException {
        List<String> lines = Files.readAllLines(flows(file, rows, seed));
        return Files.write(
                file,
                IntStream.range(0, lines.size())
                        .mapToObj(i -> (i == 0 ? "timestamp" : Instant.ofEpochSecond(1709251200 + 60L * i)) + ","
                                + lines.get(i))
                        .toList());
    }

    public static List<Map<String, String>> read(Path file) throws IOException {
        return parse(Files.readString(file));
    }

    public static List<Map<String, String>> parse(String csv) {
        return CsvReader.builder().ofNamedCsvRecord(csv).stream()
                .map(record -> record.getFieldsAsMap())
                .toList();
    }

    /** A folder's {@code results.csv} without the times, which differ from run to run. */
    public static List<Map<String, String>> scores(Path folder) throws IOException {
        List<Map<String, String>> rows = read(folder.resolve("results.csv"));
        rows.forEach(row -> row.keySet().removeIf(column -> column.endsWith("_seconds")));
        return rows;
    }

    /** The checksum of each file in a folder, but for its lock and its record of written files. */
    public static Map<Path, String> contents(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !folder.relativize(file).toString().startsWith("."))
                    .collect(Collectors.toMap(folder::relativize, Checksums::of));
        }
    }

    /** A file or folder of the public datasets; skips the test where they are absent. */
    public static Path publicData(String name) {
        Path path = Path.of(System.getProperty("sluice.data"), name);
        assumeTrue(Files.exists(path), "Needs the public datasets: set -Dsluice.data to their folder");
        return path;
    }
}

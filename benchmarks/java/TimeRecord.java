package org.sluice.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.sluice.core.detect.Detector;

/** Prints the median seconds to predict one record, after a warm-up. Arguments: {@code MODEL_FILE FLOWS RECORDS}. */
public final class TimeRecord {
    private static final int ROUNDS = 20;

    private TimeRecord() {}

    public static void main(String[] args) throws IOException {
        Detector detector = Detector.load(Path.of(args[0]));
        List<String[]> lines;
        try (Stream<String> all = Files.lines(Path.of(args[1]))) {
            lines = all.limit(Long.parseLong(args[2]) + 1)
                    .map(line -> line.split(",", -1))
                    .toList();
        }
        List<Map<String, String>> records = lines.stream()
                .skip(1)
                .map(cells -> record(lines.getFirst(), cells))
                .toList();
        long[] nanos = new long[records.size()];
        // The last round counts.
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < nanos.length; i++) {
                long start = System.nanoTime();
                detector.predict(records.get(i));
                nanos[i] = System.nanoTime() - start;
            }
        }
        Arrays.sort(nanos);
        System.out.println(nanos[nanos.length / 2] / 1e9);
    }

    private static Map<String, String> record(String[] names, String[] cells) {
        Map<String, String> record = new LinkedHashMap<>();
        for (int column = 0; column < names.length; column++) {
            record.putIfAbsent(names[column].strip(), cells[column]);
        }
        return record;
    }
}

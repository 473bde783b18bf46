package org.sluice.pipelines.read;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.sluice.core.Names;
import org.sluice.pipelines.table.Skip;

/** The rows of each file, and the lines that were none. */
public final class Counts {
    private final long[] rowsOfFile;
    private final Map<Skip, Long> skipped = new EnumMap<>(Skip.class);

    Counts(int files) {
        rowsOfFile = new long[files];
    }

    public long rows() {
        return Arrays.stream(rowsOfFile).sum();
    }

    public long rowsOfFile(int file) {
        return rowsOfFile[file];
    }

    /** By kind; only the kinds that occurred. */
    public Map<String, Long> skippedLines() {
        Map<String, Long> lines = new LinkedHashMap<>();
        skipped.forEach((kind, count) -> lines.put(Names.of(kind), count));
        return Collections.unmodifiableMap(lines);
    }

    void add(Batch batch) {
        rowsOfFile[batch.file] += batch.rows;
        batch.skipped.forEach((kind, count) -> skipped.merge(kind, count, Long::sum));
    }

    void skip(Skip kind) {
        skipped.merge(kind, 1L, Long::sum);
    }

    /** A sentence about the skipped lines, if there were any. */
    Optional<String> skippedNote() {
        String kinds = skippedLines().entrySet().stream()
                .map(kind -> String.format(
                        Locale.ROOT, "%,d %s", kind.getValue(), kind.getKey().replace('_', ' ')))
                .collect(Collectors.joining(", "));
        return kinds.isEmpty() ? Optional.empty() : Optional.of("Skipped lines that hold no flow: " + kinds + ".");
    }
}

package org.sluice.pipelines.read;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.sluice.core.Monitor;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.table.Skip;

/** Accounts for every line of a pipe while it runs, since its end may never come. */
final class LiveReport {
    private static final Duration INTERVAL = Duration.ofMinutes(1);

    /** Fewer rows than this say little about a column. */
    private static final int ROWS_TO_JUDGE = 10;

    private final String name;
    private final Monitor monitor;
    private final Counts counts = new Counts(1);
    private final Drift drift;
    private long badLines;
    private Set<String> said = Set.of();
    private long saidAt = System.nanoTime();
    private int topics;

    LiveReport(String name, Schema schema, Monitor monitor) {
        this.name = name;
        this.monitor = monitor;
        drift = new Drift(schema);
    }

    void add(Batch batch) {
        counts.add(batch);
        drift.add(batch);
    }

    void skipped(Skip kind) {
        counts.skip(kind);
    }

    /** {@code fault} starts with the line's place. */
    void badLine(String fault) {
        badLines++;
        monitor.note("Passed over " + fault);
    }

    void badLine(long line, String why) {
        badLine(name + ", line " + line + ": " + why);
    }

    void note(String message) {
        monitor.note(message);
    }

    long badLines() {
        return badLines;
    }

    /** Tells of a new kind of finding at once, and of changed counts now and then. */
    void update() {
        List<String> suspicions = counts.rows() < ROWS_TO_JUDGE ? List.of() : drift.mismatchesSoFar();
        int found = counts.skippedLines().size() + drift.categoriesWithUnseenValues() + suspicions.size();
        if (found > topics || System.nanoTime() - saidAt >= INTERVAL.toNanos()) {
            topics = Math.max(topics, found);
            List<String> findings =
                    Stream.concat(findings(), suspicions.stream()).toList();
            findings.stream().filter(text -> !said.contains(text)).forEach(text -> monitor.note("So far: " + text));
            said = Set.copyOf(findings);
            saidAt = System.nanoTime();
        }
    }

    void summarise() {
        findings().forEach(monitor::note);
        monitor.note(String.format(
                Locale.ROOT,
                "Read %,d %s from %s, and passed over %,d bad %s.",
                counts.rows(),
                counts.rows() == 1 ? "flow" : "flows",
                name,
                badLines,
                badLines == 1 ? "line" : "lines"));
    }

    /** Judges all that came, as a file is judged. */
    void refuseMismatches() {
        drift.endFile();
        drift.refuseMismatches();
    }

    private Stream<String> findings() {
        return Stream.concat(counts.skippedNote().stream(), drift.unseenValues().stream());
    }
}

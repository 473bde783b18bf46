package org.sluice.pipelines.read;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Monitor;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.table.DecimalMark;

/** The rows of files, without their labels, in order, a few megabytes at a time. The first bad line is an error. */
public final class Chunks implements AutoCloseable {
    private final Monitor monitor;
    private final int files;
    private final Scan scan;
    private final Drift drift;
    private final FlowChunk.Joiner joiner;

    /** The files must have the features of {@code schema}, a saved detector's, and the {@code carried} columns. */
    public Chunks(List<Path> paths, Schema schema, List<String> carried, DecimalMark mark, Monitor monitor) {
        ReadPlan plan = MatchingPlans.forPrediction(paths, schema, mark, monitor);
        plan.layouts().forEach(layout -> layout.columnsToCarry(carried));
        this.monitor = monitor;
        files = plan.layouts().size();
        scan = new Scan(plan, carried, monitor);
        drift = new Drift(schema);
        joiner = new FlowChunk.Joiner(schema);
    }

    /** The number of tables found in the files, folders and archives. */
    public int files() {
        return files;
    }

    /** Null at the end. */
    public @Nullable FlowChunk next() {
        for (List<Batch> wave = scan.next(); !wave.isEmpty(); wave = scan.next()) {
            wave.forEach(drift::add);
            if (scan.isFinished()) {
                drift.endFile();
            }
            drift.refuseMismatches();
            wave.forEach(joiner::add);
            FlowChunk chunk = joiner.join();
            if (chunk != null) {
                return chunk;
            }
        }
        scan.counts().skippedNote().ifPresent(monitor::note);
        drift.unseenValues().forEach(monitor::note);
        return null;
    }

    @Override
    public void close() {
        scan.close();
    }
}

package org.sluice.pipelines.read;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.LineRun;
import org.sluice.pipelines.table.Pipe;
import org.sluice.pipelines.table.RowProblem;

/** The rows of a pipe, as soon as they arrive. A bad line is reported, counted and passed over. */
public final class LiveChunks implements AutoCloseable {
    private final Pipe pipe;
    private final LiveReport report;
    private final LiveHeaders headers;
    private final FlowChunk.Joiner joiner;

    /** The lines in hand. */
    private List<LineRun> arrived = List.of();

    private long numberedBadLines;

    /** Held back until the rows before it are answered. */
    private @Nullable InputException refusal;

    /** The pipe must have the features of {@code schema}, a saved detector's, and the {@code carried} columns. */
    public LiveChunks(Pipe pipe, Schema schema, List<String> carried, DecimalMark mark, Monitor monitor) {
        this.pipe = pipe;
        report = new LiveReport(pipe.name(), schema, monitor);
        headers = new LiveHeaders(pipe.name(), new LiveLayout.Wanted(schema, carried, mark), report);
        joiner = new FlowChunk.Joiner(schema);
    }

    /** Waits for a flow, and gives it with all that have arrived by then. Null at the end. */
    public @Nullable FlowChunk next() {
        while (refusal == null) {
            report.update();
            List<LineRun> runs = pipe.take();
            if (runs == null) {
                headers.end();
                report.refuseMismatches();
                return null;
            }
            arrived = runs;
            try {
                readArrived();
            } catch (InputException e) {
                refusal = e;
            }
            // Waking other threads takes longer than a few rows do.
            FlowChunk chunk = Parallel.withThreads(runs.size() > 1 ? Parallel.threads() : 1, joiner::join);
            if (chunk != null) {
                return chunk;
            }
        }
        throw refusal;
    }

    public long badLines() {
        return report.badLines();
    }

    /** Reports what was read, however the reading ended. */
    @Override
    public void close() {
        pipe.close();
        report.summarise();
    }

    private void readArrived() {
        LiveLayout layout = headers.current();
        if (layout == null || !layout.isSettled()) {
            arrived.forEach(this::read);
            return;
        }
        List<Optional<Batch>> parsed = Parallel.map(arrived.size(), i -> parseWhole(layout, arrived.get(i)));
        for (int i = 0; i < parsed.size(); i++) {
            if (layout.equals(headers.current()) && parsed.get(i).isPresent()) {
                accept(parsed.get(i).get());
            } else {
                read(arrived.get(i));
            }
        }
    }

    /** Halves a run until each part is clean or is one line, so that no fault reaches past its own line. */
    private void read(LineRun run) {
        if (run.count() == 1) {
            readLine(run);
            return;
        }
        Optional<Batch> batch = sampledLayout().flatMap(layout -> parseWhole(layout, run));
        if (batch.isPresent()) {
            accept(batch.get());
        } else {
            read(run.slice(0, run.count() / 2));
            read(run.slice(run.count() / 2, run.count()));
        }
    }

    /** Empty unless each line is one row, or one that is skipped: an open quote can join lines without a fault. */
    private Optional<Batch> parseWhole(LiveLayout layout, LineRun run) {
        if (run.fault().isPresent() || headers.mustSee(run)) {
            return Optional.empty();
        }
        Batch batch = layout.parse(run);
        long skipped =
                batch.skipped.values().stream().mapToLong(Long::longValue).sum();
        return batch.problem == null && batch.rows + skipped == run.count() ? Optional.of(batch) : Optional.empty();
    }

    private void readLine(LineRun line) {

        if (line.fault().isPresent()) {
            report.badLine(line.firstLine(), line.fault().get());
        } else if (!headers.takes(line)) {

            Batch batch = sampledLayout().orElseThrow().parse(line);
            RowProblem problem = batch.problem;
            if (problem == null) {
                accept(batch);
            } else if (!headers.takesAsNewHeader(line)) {
                report.badLine(batch.describe(problem));
            }
        }
    }

    private Optional<LiveLayout> sampledLayout() {
        Optional<LiveLayout> layout = Optional.ofNullable(headers.current());
        layout.ifPresent(current -> current.sample(arrived));
        return layout;
    }

    private void accept(Batch batch) {
        // A bad line keeps its number, so that the rows after it have the ones they would have had.
        for (; numberedBadLines < report.badLines(); numberedBadLines++) {
            joiner.skipRecord();
        }
        report.add(batch);
        joiner.add(batch);
    }
}

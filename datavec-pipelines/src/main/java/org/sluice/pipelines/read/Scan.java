package org.sluice.pipelines.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.pipelines.columns.ColumnKind;
import org.sluice.pipelines.table.RowProblem;
import org.sluice.pipelines.table.SourceTable;

/** Reads a plan's tables in waves: the parts of one wave are parsed side by side while the next wave is fetched. */
final class Scan implements AutoCloseable {
    private static final int PARTS_PER_THREAD = 8;
    private static final int LARGEST_WAVE = 128;

    private record Job(Routes routes, int file, SourceTable.Part part) {}

    private final ReadPlan plan;
    private final List<String> carried;
    private final Monitor.Task progress;
    private final Counts counts;
    private final long[] linesOfFile;
    private final int waveSize = Math.min(LARGEST_WAVE, PARTS_PER_THREAD * Parallel.threads());
    private int file = -1;
    private @Nullable Routes routes;
    private SourceTable.@Nullable Parts parts;
    private @Nullable List<Job> fetched;

    Scan(ReadPlan plan, List<String> carried, Monitor monitor) {
        this.carried = carried;
        this.plan = plan;
        counts = new Counts(plan.layouts().size());
        linesOfFile = new long[plan.layouts().size()];
        progress = monitor.task(
                "Reading",
                plan.layouts().stream()
                        .mapToLong(layout -> layout.table().source().bytes())
                        .sum());
    }

    Counts counts() {
        return counts;
    }

    /** Whether {@link #next()} has given all there is. */
    boolean isFinished() {
        return fetched != null && fetched.isEmpty();
    }

    /** The next batches in order; none at the end. */
    List<Batch> next() {
        List<Job> jobs = fetched == null ? fetch(Parallel.threads()) : fetched;
        Batch[] batches = new Batch[jobs.size()];
        Parallel.forEach(jobs.size() + 1, i -> {
            if (i == 0) {
                fetched = fetch(waveSize);
            } else {
                Job job = jobs.get(i - 1);
                batches[i - 1] = RowParser.parse(job.routes(), job.file(), job.part());
            }
        });
        for (int i = 0; i < batches.length; i++) {
            Batch batch = batches[i];
            batch.linesBefore = linesOfFile[batch.file];
            linesOfFile[batch.file] += batch.lines;
            if (batch.problem != null) {
                throw failure(jobs.get(i).routes(), batch, batch.problem);
            }
            counts.add(batch);
        }
        progress.status(String.format(Locale.ROOT, "%,d rows", counts.rows()));
        return List.of(batches);
    }

    @Override
    public void close() {
        progress.close();
        IOUtils.closeQuietly(parts);
    }

    private List<Job> fetch(int most) {
        List<Job> jobs = new ArrayList<>();
        try {
            while (jobs.size() < most
                    && (parts != null || file + 1 < plan.layouts().size())) {
                if (parts == null) {
                    routes = new Routes(plan, plan.layouts().get(++file), carried);
                    parts = routes.layout.table().open(progress::advance);
                }
                SourceTable.Part part = parts.next();
                if (part == null) {
                    parts.close();
                    parts = null;
                } else {
                    jobs.add(new Job(Objects.requireNonNull(routes), file, part));
                }
            }
        } catch (IOException e) {
            throw plan.layouts().get(file).table().source().unreadable(e);
        }
        return jobs;
    }

    private RuntimeException failure(Routes where, Batch batch, RowProblem problem) {
        int column = problem.column();

        if (column >= 0 && where.features[column] >= 0) {
            ReadPlan.Input input = plan.inputs().get(where.features[column]);
            if (input.kind() == ColumnKind.UNDECIDED) {
                // A word in a column whose first rows said nothing: it may be a category after all.
                return new Replan(plan.withKind(input.name(), ColumnKind.CATEGORY));
            }
        }
        return new InputException(batch.describe(problem));
    }
}

package org.sluice.experiments.study;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.split.Splitter;
import org.sluice.experiments.results.DataRecord;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.ReadOptions;
import org.sluice.pipelines.SyntheticFlows;

/**
 * One dataset, read and ready to split.
 *
 * @param test the rows of {@code --test}, which take the place of a split
 */
public record Workload(Dataset rows, Optional<Dataset> test, DataRecord record) {
    private static final int SYNTHETIC_ROWS = 20_000;

    /** Where a study gets each dataset's rows. */
    @FunctionalInterface
    public interface Source {
        Workload read(DataOptions dataset, Plan plan, Monitor monitor);
    }

    /** Reads a resolved dataset's files, or makes synthetic flows if it has none. */
    public static Workload read(DataOptions dataset, Plan plan, Monitor monitor) {
        Notes notes = new Notes(monitor);
        if (!dataset.data.isEmpty()) {
            return read(DataOptions.paths(dataset.data), dataset, plan, notes);
        }
        notes.note("No --data given: these are built-in synthetic flows, whose scores say nothing about real traffic.");
        try {
            Path file = Files.createTempFile("synthetic-flows", ".csv");
            try {
                SyntheticFlows.write(file, SYNTHETIC_ROWS, 1);
                return read(List.of(file), dataset, plan, notes);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Workload read(List<Path> files, DataOptions dataset, Plan plan, Notes notes) {
        ReadOptions options =
                plan.groupColumn().map(dataset.readOptions()::withGroupColumn).orElseGet(dataset::readOptions);
        Flows flows = Flows.read(files, options, notes);
        if (plan.splitter() == Splitter.TIME && flows.timeProblem().isPresent()) {
            throw new InputException(
                    "--split time needs timestamps. " + flows.timeProblem().get());
        }
        Optional<Flows> test = dataset.test.isEmpty()
                ? Optional.empty()
                : Optional.of(flows.readTest(DataOptions.paths(dataset.test), notes));
        Dataset rows = flows.dataset();
        if (rows.schema().benign() == null) {
            notes.note(
                    "No class is known to be benign, so there are no false alarm or miss rates. Name it with --benign.");
        }
        DataRecord record = new DataRecord(
                Objects.requireNonNull(dataset.name),
                dataset.data.isEmpty(),
                flows.account(),
                test.map(Flows::account).orElse(null),
                DataOptions.paths(dataset.profile).stream()
                        .map(file -> Uncheck.get(() -> Files.readString(file)))
                        .toList(),
                notes.list());
        return new Workload(rows, test.map(Flows::dataset), record);
    }
}

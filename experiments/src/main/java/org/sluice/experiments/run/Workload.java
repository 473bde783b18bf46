package org.sluice.experiments.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Tag;
import org.sluice.experiments.protocol.Protocol;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.store.DataRecord;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.ReadAccount;
import org.sluice.pipelines.SyntheticFlows;

/**
 * One dataset, read and ready to split. Its rows are numbered by {@link Tag#ROW}.
 *
 * @param test the rows of {@code --test}, which take the place of a split
 */
public record Workload(Dataset rows, Optional<Dataset> test, DataRecord record) {
    private static final int SYNTHETIC_ROWS = 20_000;

    /** Reads a dataset's files, or makes synthetic flows if it has none. */
    public static Workload read(DatasetSpec dataset, Protocol protocol, Monitor monitor) {
        NoteKeeper notes = new NoteKeeper(monitor);
        if (!dataset.data().isEmpty()) {
            return read(dataset.data(), dataset, protocol, notes);
        }
        notes.note("No --data given: these are built-in synthetic flows, whose scores say nothing about real traffic.");
        Path file = Uncheck.get(() -> Files.createTempFile("synthetic-flows", ".csv"));
        try {
            SyntheticFlows.write(file, SYNTHETIC_ROWS, 1);
            return read(List.of(file), dataset, protocol, notes);
        } finally {
            Uncheck.run(() -> Files.delete(file));
        }
    }

    /** The files that test rows come from, which their {@link Tag#FILE} counts. */
    List<ReadAccount.InputFile> testFiles() {
        return Objects.requireNonNullElse(record.test(), record.data()).files();
    }

    private static Workload read(List<Path> files, DatasetSpec dataset, Protocol protocol, NoteKeeper notes) {
        // Without test files to confirm it, a --label that the files lack is more likely misspelt.
        boolean mayLackLabels = dataset.benignIsEnough()
                && (dataset.options().label() == null || !dataset.test().isEmpty());
        Flows flows = mayLackLabels
                ? Flows.readTakingUnlabelledAsBenign(files, dataset.options(), notes)
                : Flows.read(files, dataset.options(), notes);

        if (protocol.needsTime() && flows.timeProblem().isPresent()) {
            throw new InputException("--split " + protocol.name() + " needs timestamps. "
                    + flows.timeProblem().get());
        }
        Optional<Flows> test =
                dataset.test().isEmpty() ? Optional.empty() : Optional.of(flows.readTest(dataset.test(), notes));
        Dataset rows = protocol.needsEachFlow() ? flows.eachFlow() : flows.dataset();
        if (rows.schema().benign() == null) {
            notes.note(
                    "No class is known to be benign, so there are no false alarm or miss rates. Name it with --benign.");
        }
        DataRecord record = new DataRecord(
                dataset.name(),
                dataset.data().isEmpty(),
                flows.account(),
                test.map(Flows::account).orElse(null),
                dataset.options().profiles().stream()
                        .map(file -> Uncheck.get(() -> Files.readString(file)))
                        .toList(),
                notes.list());
        return new Workload(numbered(rows, 1), test.map(own -> numbered(own.dataset(), 1 + rows.rows())), record);
    }

    private static Dataset numbered(Dataset rows, int first) {
        return rows.withTag(Tag.ROW, Indices.range(first, first + rows.rows()));
    }
}

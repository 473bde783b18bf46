package org.sluice.experiments.exchange;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.experiments.protocol.Protocol;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.run.CaseRows;
import org.sluice.experiments.run.CaseSource;
import org.sluice.experiments.run.Change;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.RowsSpec;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.study.Study;

/** The very rows of each case of a results folder, read again from the study's files. */
public final class StoredSplits {
    private final Path results;
    private final RowsSpec spec;
    private final Monitor monitor;

    /**
     * Opens a results folder.
     *
     * @param results the folder
     * @param protocol the study's own, if it had one from Java; otherwise null
     * @param monitor gets progress, and notes on anything left out or assumed
     */
    public StoredSplits(Path results, @Nullable Protocol protocol, Monitor monitor) {
        this.results = results;
        this.monitor = monitor;
        Study study = Study.of(new ResultsFolder(results).requireStudy().study());
        study.protocol = protocol;
        if (protocol == null && study.split.equals(Protocol.UNNAMED)) {
            throw new InputException(
                    results + " was run with a protocol from Java. Give that to a StoredSplits, in Java too.");
        }
        spec = study.rows();
    }

    /**
     * Writes {@code splits.csv} into {@code out}, and a {@code train.csv} and {@code test.csv} for each case.
     *
     * @param out the folder to write
     */
    public void export(Path out) {
        SplitFiles.write(this, out);
    }

    /**
     * Scores the {@code predictions.csv} in each folder of an export as the model {@code name}, and writes the study's
     * outputs again. If any file is at fault, nothing changes.
     *
     * @param name what the tables call the model
     * @param export the folder that {@link #export} wrote
     * @param replace allows the name of a model that was added before
     * @return the study's results with that model
     */
    public Results add(String name, Path export, boolean replace) {
        return OutsideModel.add(this, Entrant.checkedName(name), export, replace);
    }

    ResultsFolder folder() {
        return new ResultsFolder(results);
    }

    Monitor monitor() {
        return monitor;
    }

    List<Path> inputs() {
        return spec.datasets().stream()
                .flatMap(dataset -> dataset.inputs().stream())
                .toList();
    }

    /** Refuses rows that are not those of the journal. */
    void forEach(Consumer<CaseRows> action) {
        ResultsFolder folder = folder();
        inputs().stream().filter(Files::notExists).findFirst().ifPresent(gone -> {
            throw new InputException("The study's rows came from " + gone
                    + ", which is gone. Run the study again in its folder with the new --data; nothing is refitted.");
        });
        CaseSource source = new CaseSource(spec, monitor);
        for (DatasetSpec dataset : spec.datasets()) {
            Change.inData(folder, source.of(dataset.name()).record()).ifPresent(this::refuse);
            for (int repeat = 1; repeat <= spec.repeats(); repeat++) {
                List<CaseRows> cases = source.cases(dataset.name(), repeat);
                Change.inCases(
                                folder,
                                cases,
                                cases.stream().map(CaseRows::record).toList())
                        .ifPresent(this::refuse);
                cases.forEach(action);
            }
        }
    }

    private void refuse(Change change) {
        throw new InputException("The rows of " + results + " cannot be had again: " + change.account() + ".");
    }
}

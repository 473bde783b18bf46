package org.sluice.experiments.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.sluice.core.InputException;
import org.sluice.core.Lazy;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Duplicates;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.DetectorTrainer;
import org.sluice.core.device.Placement;
import org.sluice.experiments.protocol.Case;
import org.sluice.experiments.protocol.Protocol;
import org.sluice.experiments.protocol.Repeat;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.search.Folds;
import org.sluice.search.Journal;
import org.sluice.search.Search;
import org.sluice.search.SearchResult;
import org.sluice.search.Trial;

/** One of a study's models, searched and fitted on all the rows of a dataset. Nothing is held out, so nothing is scored. */
public final class FullFit {
    private final StudySpec study;
    private final Entrant entrant;
    private final Placement placement;
    private final Monitor monitor;
    private final Fitting fitting;

    public FullFit(StudySpec study, Entrant entrant, Placement placement, Monitor monitor) {
        this.study = study;
        this.entrant = entrant;
        this.placement = placement;
        this.monitor = monitor;
        fitting = new Fitting(study, new Repeat(1, study.rows().seed()));
    }

    /** Reads the dataset's training files, and not its test files. */
    public Detector on(DatasetSpec dataset) {
        placement.check(entrant.name(), entrant.learner().engine());
        boolean benignIsEnough = entrant.learner().algorithm().learnsFromBenignRowsOnly();
        Protocol protocol = study.rows().protocol();
        Workload read = Workload.read(
                new DatasetSpec(dataset.name(), dataset.data(), List.of(), dataset.options(), benignIsEnough),
                protocol,
                monitor);
        Dataset rows = Duplicates.merged(read.rows());
        if (!benignIsEnough && rows.classSizes().size() < 2) {
            throw new InputException(
                    "Every row is of the class " + rows.classes().getFirst() + ", so " + entrant.name()
                            + " has nothing to tell apart. Give other data. Only the model autoencoder learns from benign rows alone.");
        }
        // The protocol's case says how rows are set aside for a search or a limit. Its test rows play no part.
        Lazy<Case> drawn =
                new Lazy<>(() -> protocol.cases(read.rows(), fitting.repeat()).getFirst());
        DetectorTrainer trainer = fitting.trainer(rows, () -> drawn.get().splitter(), study.calibrates(), monitor);
        Trial tuned = entrant.search()
                .map(search -> winner(search, fitting.folds(drawn.get().folds(), trainer.rows())))
                .orElse(new Trial(Map.of()));
        Detector detector = placement
                .run(
                        entrant.learner().with(tuned.ofLearner()).engine(),
                        device -> fitting.fit(trainer, entrant, tuned, device, monitor))
                .detector();
        return fitting.signed(detector, "train", read, tuned);
    }

    private Trial winner(Search search, Folds folds) {
        Path journal = Uncheck.get(() -> Files.createTempDirectory("sluice-search"));
        try {
            SearchResult result =
                    search.run(folds, fitting.searchContext(entrant, new Journal(journal), placement, monitor));
            result.notes().forEach(monitor::note);
            if (result.best() >= 0) {
                monitor.note("Of " + result.trials().size() + " candidates, the search chose "
                        + result.winner().shown() + ".");
            }
            return result.winner();
        } finally {
            FileUtils.deleteQuietly(journal.toFile());
        }
    }
}

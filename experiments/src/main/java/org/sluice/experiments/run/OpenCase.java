package org.sluice.experiments.run;

import java.util.List;
import java.util.Map;
import org.sluice.core.InputException;
import org.sluice.core.Lazy;
import org.sluice.core.Monitor;
import org.sluice.core.detect.DetectorTrainer;
import org.sluice.core.split.Split;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.store.CaseRecord;
import org.sluice.search.Folds;

/** One case while models work on it. Its folds and preparation are made on first use, and serve them all. */
final class OpenCase {
    private static final double VALIDATION_SHARE = 0.25;

    private final StudySpec study;
    private final CaseRows rows;
    private final NoteKeeper notes;
    private final boolean calibrates;
    private final Lazy<CaseRecord> record;
    private final Lazy<Folds> folds;
    private final Lazy<DetectorTrainer> trainer = new Lazy<>(this::newTrainer);
    private final Lazy<Split> validation = new Lazy<>(this::reserveValidationRows);
    private final Lazy<OpenCase> inTimeOrder;

    OpenCase(StudySpec study, CaseRows rows, Monitor monitor) {
        this(study, rows, monitor, study.calibrates());
    }

    private OpenCase(StudySpec study, CaseRows rows, Monitor monitor, boolean calibrates) {
        this.calibrates = calibrates;
        this.study = study;
        this.rows = rows;
        notes = new NoteKeeper(monitor);
        record = new Lazy<>(rows::record);
        folds = new Lazy<>(this::cutFolds);
        inTimeOrder = new Lazy<>(() -> new OpenCase(study, rows.inTimeOrder(), Monitor.SILENT, false));
    }

    CaseRows rows() {
        return rows;
    }

    Fitting fitting() {
        return new Fitting(study, rows.repeat());
    }

    CaseRecord record() {
        return record.get();
    }

    Folds folds() {
        return folds.get();
    }

    DetectorTrainer trainer() {
        return trainer.get();
    }

    /** The training rows, divided once more for the analyses that must not see test rows. */
    Split validation() {
        return validation.get();
    }

    OpenCase inTimeOrder() {
        return inTimeOrder.get();
    }

    /** What splitting and preparing have left out or assumed so far. */
    List<String> notes() {
        return notes.list();
    }

    /** Refuses now whatever would stop every model. */
    void requireWorkable() {
        if (study.entrants().stream().anyMatch(entrant -> entrant.search().isPresent())) {
            folds();
            trainer();
        } else if (study.rows().dataset(rows.key().dataset()).benignIsEnough()) {
            study.entrants().getFirst().learner().rowsToLearn(trainer().rows());
        } else {
            trainer().prepared(Map.of());
        }
    }

    private Folds cutFolds() {
        return rows.folds(study, trainer().rows());
    }

    private DetectorTrainer newTrainer() {
        rows.notes().forEach(notes::note);
        return fitting().trainer(rows.split().train(), rows::splitter, calibrates, notes);
    }

    private Split reserveValidationRows() {
        Split reserved = rows.splitter()
                .holdOut(rows.split().train(), VALIDATION_SHARE, rows.repeat().seed("validation"));
        if (reserved.test().rows() == 0) {
            throw new InputException(
                    "The training rows are too few to validate on. Leave out --analyses, or give more rows.");
        }
        return reserved;
    }
}

package org.sluice.experiments.run;

import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Duplicates;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.DetectorTrainer;
import org.sluice.core.detect.Provenance;
import org.sluice.core.device.Device;
import org.sluice.core.device.Placement;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.split.Splitter;
import org.sluice.experiments.protocol.Case;
import org.sluice.experiments.protocol.Repeat;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.search.Folds;
import org.sluice.search.Journal;
import org.sluice.search.SearchContext;
import org.sluice.search.Trial;

/** How a study searches and fits in one repeat. Its cases and a fit on all rows share this, so that they cannot differ. */
record Fitting(StudySpec study, Repeat repeat) {
    /** Only a limit on false alarms asks for the {@code splitter}. */
    DetectorTrainer trainer(Dataset train, Supplier<Splitter> splitter, boolean calibrates, Monitor monitor) {
        DetectorTrainer usual = new DetectorTrainer(study.preparation(), train, repeat.seed(), monitor);
        DetectorTrainer calibrated = calibrates ? usual : usual.uncalibrated();
        DetectorTrainer plain = study.flagsUnknown() ? calibrated.flaggingUnknown() : calibrated;
        return study.maxFalseAlarms().isPresent()
                ? plain.limitingFalseAlarms(study.maxFalseAlarms().getAsDouble(), splitter.get())
                : plain;
    }

    Folds folds(Case.FoldCutter cutter, Dataset searched) {
        if (searched.classSizes()
                .keySet()
                .equals(Collections.singleton(searched.schema().benign()))) {
            throw new InputException(
                    "A search judges its candidates on training rows, and these hold no attack. Leave out --search.");
        }
        return cutter.cut(searched, study.folds(), study.shufflesFolds(), study.preparation(), repeat.seed("folds"));
    }

    SearchContext searchContext(Entrant entrant, Journal journal, Placement placement, Monitor monitor) {
        return new SearchContext(
                journal, repeat.seed("search " + entrant.learner().name()), placement, monitor);
    }

    /** The detector, with what only its {@code command} knows of where it came from. */
    Detector signed(Detector detector, String command, Workload read, Trial tuned) {
        List<Provenance.DataFile> files = read.record().data().dataFiles().stream()
                // The temporary file of the synthetic flows has a new name each time.
                .map(file -> read.record().synthetic()
                        ? new Provenance.DataFile("(synthetic flows)", file.sha256(), file.flows())
                        : file)
                .toList();
        return detector.withProvenance(origin -> origin.byCommand(
                        command, repeat.studySeed(), tuned.values().keySet())
                .withData(files, Duplicates.merged(read.rows()).classSizes()));
    }

    /** The final fit, with the values that a search chose. */
    DetectorTrainer.Fitted fit(DetectorTrainer trainer, Entrant entrant, Trial tuned, Device device, Monitor monitor) {
        Learner learner = entrant.learner().with(tuned.ofLearner());
        return trainer.fit(
                learner, tuned.ofPreparation(), new FitContext(repeat.seed(learner.name()), device, monitor));
    }
}

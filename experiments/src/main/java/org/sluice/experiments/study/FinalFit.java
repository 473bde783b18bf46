package org.sluice.experiments.study;

import java.util.stream.Stream;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.detect.Detector;
import org.sluice.core.device.Device;
import org.sluice.core.device.Placement;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.prepare.Prepared;
import org.sluice.core.split.Split;
import org.sluice.experiments.results.FitRecord;
import org.sluice.search.Trial;

/** The study's last unit of work: fits one model on one repeat's training rows, and scores it once on the test rows. */
record FinalFit(Repeat repeat, Entrant entrant, Trial tuned, Study study) {

    /** The fitted detector, and what the journal keeps of it. */
    record Result(Detector detector, FitRecord record) {}

    Result run(Placement placement, Monitor monitor) {
        Learner learner = entrant.learner().with(tuned.ofLearner());
        return placement.run(learner.engine(), device -> run(learner, device, new Notes(monitor)));
    }

    private Result run(Learner learner, Device device, Notes notes) {
        Split split = repeat.split();
        Prepared prepared = repeat.prepared(tuned.ofPreparation());
        CategoryEncoding encoding = learner.algorithm().categoryEncoding();
        Dataset train = prepared.trainingRows(encoding);
        train.requireFinite();
        learner.start(device);

        long start = System.nanoTime();
        Model model = learner.fit(train, new FitContext(repeat.seed(learner.name()), device, notes));
        double fitSeconds = (System.nanoTime() - start) / 1e9;

        Detector detector = Detector.of(split.train().schema(), prepared.transformer(encoding), model);
        if (study.maxFalseAlarms != null) {
            detector = detector.limitingFalseAlarms(repeat.calibration().test(), study.maxFalseAlarms);
        }
        FitRecord record = new FitRecord(
                repeat.dataset(),
                entrant.name(),
                repeat.number(),
                learner.settings().asText(),
                tuned.values(),
                model.classifier().device().toString(),
                fitSeconds,
                SplitNotes.classSizes(split.train()),
                SplitNotes.classSizes(train),
                TestScoring.score(detector, split.test(), entrant.name(), notes),
                model.classifier().stages(),
                Stream.concat(repeat.notes().stream(), notes.list().stream()).toList());
        return new Result(detector, record);
    }
}

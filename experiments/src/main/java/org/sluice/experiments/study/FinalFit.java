package org.sluice.experiments.study;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.sluice.core.Monitor;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.detect.Detector;
import org.sluice.core.device.Device;
import org.sluice.core.device.Placement;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.prepare.Prepared;
import org.sluice.experiments.analysis.Analysis;
import org.sluice.experiments.analysis.BiasVariance;
import org.sluice.experiments.analysis.Findings;
import org.sluice.experiments.analysis.Importances;
import org.sluice.experiments.analysis.LearningCurve;
import org.sluice.experiments.analysis.Refit;
import org.sluice.experiments.results.FitRecord;
import org.sluice.experiments.results.TestScores;
import org.sluice.search.Trial;

/**
 * The study's last unit of work: fits one model on one repeat's training rows, and scores it once on the test rows. On
 * the first repeat it also makes the analyses, so that the report needs neither rows nor models.
 */
record FinalFit(Repeat repeat, Entrant entrant, Trial tuned, Study study) {
    /** The fitted detector, and what the journal keeps of it. */
    record Result(Detector detector, FitRecord record) {}

    private record Fitted(Detector detector, Map<String, Integer> rows, double seconds) {}

    Result run(Placement placement, Monitor monitor) {
        Learner learner = entrant.learner().with(tuned.ofLearner());
        return placement.run(learner.engine(), device -> run(learner, device, new Notes(monitor)));
    }

    private Result run(Learner learner, Device device, Notes notes) {
        FitContext context = new FitContext(repeat.seed(learner.name()), device, notes);
        Fitted fitted = fit(repeat, learner, tuned.ofPreparation(), context);
        Model model = fitted.detector().model();
        TestScores scores = TestScoring.score(fitted.detector(), repeat, entrant.name(), notes);
        Findings findings = repeat.number() == 1 ? analyse(fitted.detector(), context) : Findings.NONE;
        FitRecord record = new FitRecord(
                repeat.dataset(),
                entrant.name(),
                repeat.number(),
                learner.settings().asText(),
                tuned.values(),
                model.classifier().device().toString(),
                fitted.seconds(),
                SplitNotes.classSizes(repeat.split().train()),
                fitted.rows(),
                scores,
                model.classifier().stages(),
                findings,
                Stream.concat(repeat.notes().stream(), notes.list().stream()).toList());
        return new Result(fitted.detector(), record);
    }

    private Fitted fit(Repeat on, Learner learner, Map<String, String> preparation, FitContext context) {
        Prepared prepared = on.prepared(preparation);
        CategoryEncoding encoding = learner.algorithm().categoryEncoding();
        Dataset train = prepared.trainingRows(encoding);
        train.requireFinite();
        learner.start(context.device());
        long start = System.nanoTime();
        Model model = learner.fit(train, context);
        double seconds = (System.nanoTime() - start) / 1e9;
        Detector detector = Detector.of(on.split().train().schema(), prepared.transformer(encoding), model);
        if (study.maxFalseAlarms != null) {
            detector = detector.limitingFalseAlarms(on.calibration().test(), study.maxFalseAlarms);
        }
        return new Fitted(detector, SplitNotes.classSizes(train), seconds);
    }

    private Findings analyse(Detector detector, FitContext context) {
        Learner learner = detector.model().learner();
        long seed = repeat.seed("analyses");
        Function<Analysis, Optional<Refit>> asked = analysis -> Optional.of(analysis)
                .filter(wanted -> study.analyses.contains(wanted.toString()))
                .map(wanted -> (rows, own) -> refit(wanted, learner, rows, context.withSeed(own)));
        return new Findings(
                repeat.inTimeOrder()
                        .map(ordered -> scoreInTimeOrder(ordered, context))
                        .orElse(null),
                Importances.builtIn(detector.model()).orElse(null),
                asked.apply(Analysis.IMPORTANCES)
                        .map(refit -> Importances.byPermutation(refit, repeat.inner(), seed))
                        .orElse(null),
                asked.apply(Analysis.BIAS_VARIANCE)
                        .map(refit -> BiasVariance.measure(refit, repeat.split(), study.refits, seed))
                        .orElse(null),
                asked.apply(Analysis.LEARNING_CURVE)
                        .map(refit -> LearningCurve.measure(refit, repeat.inner(), seed))
                        .orElse(null));
    }

    /** A search's choices stay out: it saw rows that are test rows in time order. */
    private ConfusionMatrix scoreInTimeOrder(Repeat ordered, FitContext context) {
        context.monitor()
                .note("The data has timestamps, so each model is also fitted and scored once in time order."
                        + " --no-time-order skips that.");
        try (Monitor.Task progress = context.monitor().task(entrant.name() + " in time order", 1)) {
            Fitted fitted = fit(
                    ordered,
                    entrant.learner(),
                    Map.of(),
                    new FitContext(context.seed(), context.device(), Monitor.SILENT));
            progress.advance(1);
            return fitted.detector().evaluate(ordered.split().test());
        }
    }

    private Detector refit(Analysis analysis, Learner learner, Dataset rows, FitContext context) {
        try (Monitor.Task progress = context.monitor().task("Refitting " + entrant.name() + " for " + analysis, 1)) {
            Prepared prepared = repeat.preparation()
                    .with(tuned.ofPreparation())
                    .fit(rows, FitContext.of(Seeds.derive(context.seed(), Preparation.NAME)));
            CategoryEncoding encoding = learner.algorithm().categoryEncoding();
            Model model = learner.fit(
                    prepared.trainingRows(encoding), new FitContext(context.seed(), context.device(), Monitor.SILENT));
            progress.advance(1);
            return Detector.of(rows.schema(), prepared.transformer(encoding), model);
        }
    }
}

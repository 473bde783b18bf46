package org.sluice.core.detect;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Lazy;
import org.sluice.core.Monitor;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.core.device.Device;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.prepare.Prepared;
import org.sluice.core.split.Splitter;

/**
 * The one way from raw training rows to a {@link Detector}: fit the preparation, fit the learner, calibrate, set the rule.
 * Learners that follow each other share the fitted preparation. Thread-safe.
 */
public final class DetectorTrainer {
    private final Preparation preparation;
    private final Dataset train;
    private final long seed;
    private final Monitor monitor;
    private final Finish finish;
    private final Rehearsal rehearsal;
    private final Lazy<DetectorTrainer> ofStandIns;
    private @Nullable Preparing latest;

    /**
     * A detector, and what its fit took.
     *
     * @param classSizes each class's rows after capping and resampling
     * @param seconds the learner alone, without preparation or loading native code
     * @param finishSeconds the calibration and the decision rule
     */
    public record Fitted(Detector detector, Map<String, Integer> classSizes, double seconds, double finishSeconds) {}

    /** What follows a learner's fit. */
    private record Finish(boolean calibrates, @Nullable AlarmLimit limit, boolean flagsUnknown) {}

    private record Preparing(Map<String, String> changes, Prepared prepared) {}

    /** {@code seed} and {@code monitor} are the preparation's; each fit brings its own. */
    public DetectorTrainer(Preparation preparation, Dataset train, long seed, Monitor monitor) {
        this(preparation, train, seed, monitor, new Finish(true, null, false));
    }

    private DetectorTrainer(Preparation preparation, Dataset train, long seed, Monitor monitor, Finish finish) {
        this.preparation = preparation;
        this.train = train;
        this.seed = seed;
        this.monitor = monitor;
        this.finish = finish;
        rehearsal = new Rehearsal(train, Seeds.derive(seed, "calibration"));
        ofStandIns = new Lazy<>(() -> new DetectorTrainer(preparation, rehearsal.learned(), seed, Monitor.SILENT));
    }

    /** A trainer whose detectors keep their models' own probabilities. It saves time where only classes count. */
    public DetectorTrainer uncalibrated() {
        return new DetectorTrainer(
                preparation, train, seed, monitor, new Finish(false, finish.limit, finish.flagsUnknown));
    }

    /** A trainer whose detectors flag at most {@code rate} of benign flows like these, on average. */
    public DetectorTrainer limitingFalseAlarms(double rate, Splitter splitter) {
        AlarmLimit limit = AlarmLimit.reserve(train, rate, splitter, seed);
        monitor.note(String.format(
                Locale.ROOT,
                "%,d benign training rows set the decision rules, and are neither trained nor searched on.",
                limit.benignRows().rows()));
        return new DetectorTrainer(
                preparation, limit.rest(), seed, monitor, new Finish(finish.calibrates, limit, finish.flagsUnknown));
    }

    /**
     * A trainer whose detectors answer {@value Schema#UNKNOWN} for a flagged row that is like none of the training attacks. With a
     * limit on false alarms they also flag the most suspicious of the other rows, until the limit is used up.
     */
    public DetectorTrainer flaggingUnknown() {
        if (train.isLabelled()
                && !train.classSizes()
                        .containsKey(Objects.requireNonNullElse(train.schema().benign(), ""))) {
            throw new InputException("--flag-unknown needs benign training rows. Name their class with --benign.");
        }
        train.classes().stream()
                .filter(Schema.UNKNOWN::equalsIgnoreCase)
                .findAny()
                .ifPresent(name -> {
                    throw new InputException("--flag-unknown answers '" + Schema.UNKNOWN
                            + "', and the data has a class '" + name + "'. Give that class another name.");
                });
        return new DetectorTrainer(
                preparation, train, seed, monitor, new Finish(finish.calibrates, finish.limit, true));
    }

    /** The raw rows that learners get, and so the only ones that a search may use. */
    public Dataset rows() {
        return train;
    }

    /** The preparation, with some of its settings changed, fitted on the rows that learners get. */
    public synchronized Prepared prepared(Map<String, String> changes) {
        if (latest == null || !latest.changes.equals(changes)) {
            latest = new Preparing(changes, prepare(train, changes, monitor));
        }
        return latest.prepared;
    }

    /** Fits a learner after the preparation with these changes. */
    public Fitted fit(Learner learner, Map<String, String> changes, FitContext context) {
        Dataset raw = learner.rowsToLearn(train);
        Bare bare = bare(learner, raw, changes, context);
        long start = System.nanoTime();
        Detector detector = finished(bare.detector, changes, context)
                .withUsual(UsualFlow.of(raw, bare.detector.input()))
                .from(Provenance.of(
                        preparation.with(changes),
                        seed,
                        (train.isLabelled() ? train : raw).classSizes(),
                        finish.limit,
                        bare.classSizes));
        return new Fitted(detector, bare.classSizes, bare.seconds, (System.nanoTime() - start) / 1e9);
    }

    /** The preparation and the learner alone. */
    private record Bare(Detector detector, Map<String, Integer> classSizes, double seconds) {}

    private Bare bare(Learner learner, Dataset raw, Map<String, String> changes, FitContext context) {
        boolean benignOnly = learner.algorithm().learnsFromBenignRowsOnly();
        if (benignOnly) {
            context.monitor().note(benignOnlyNote(learner, raw));
        }
        Prepared prepared = benignOnly ? prepare(raw, changes, context.monitor()) : prepared(changes);
        CategoryEncoding encoding = learner.algorithm().categoryEncoding();
        Dataset rows = prepared.trainingRows(encoding);
        rows.requireFinite();
        learner.start(context.device());
        long start = System.nanoTime();
        Model model = learner.fit(rows, context);
        double seconds = (System.nanoTime() - start) / 1e9;
        return new Bare(Detector.of(raw.schema(), prepared.transformer(encoding), model), rows.classSizes(), seconds);
    }

    private Prepared prepare(Dataset rows, Map<String, String> changes, Monitor told) {
        return preparation
                .with(changes)
                .fit(rows, new FitContext(Seeds.derive(seed, Preparation.NAME), Device.CPU, told));
    }

    private String benignOnlyNote(Learner learner, Dataset benign) {
        return learner.name()
                + (train.isLabelled()
                        ? " learns from benign rows alone"
                        : " takes all rows as benign, since they have no labels")
                + ", and answers " + String.join(" or ", benign.classes())
                + ". It names no attack, so judge it by false alarms, misses and detection, and not by scores of each class.";
    }

    private Detector finished(Detector fitted, Map<String, String> changes, FitContext context) {
        // Benign rows cannot show how often an alarm is right, or what known attacks are like.
        boolean knowsAttacks = !fitted.model().learner().algorithm().learnsFromBenignRowsOnly()
                && fitted.model().classes().size() > 1;
        Lazy<Optional<Detector>> standIn = new Lazy<>(() -> standIn(fitted.model(), changes, context));
        Detector detector = fitted;
        if (finish.calibrates && knowsAttacks) {
            detector = detector.withCalibration(standIn.get()
                    .map(other -> Calibrator.of(other, rehearsal.judged(), rehearsal))
                    .orElseGet(() -> Calibrator.of(fitted, train, rehearsal)));
        }
        if (finish.limit != null) {
            detector = finish.limit.imposeOn(detector, finish.flagsUnknown);
        }
        if (finish.flagsUnknown && knowsAttacks) {
            // A tie break belongs to one preparation, and hardly moves a score.
            DecisionRule rule = new DecisionRule(1, detector.rule().threshold(), TieBreak.NONE);
            Novelty novelty = Novelty.fit(detector, standIn.get().orElse(fitted).withRule(rule), rehearsal);
            if (Double.isInfinite(novelty.threshold())) {
                context.monitor()
                        .note(
                                fitted.model().learner().name()
                                        + " flags too few training attacks to learn what is unknown, and never gives that answer.");
            }
            detector = detector.withNovelty(novelty);
        }
        return detector;
    }

    /** The same learner on the rehearsal's rows, if the model's own training rows would flatter it. */
    private Optional<Detector> standIn(Model model, Map<String, String> changes, FitContext context) {
        Learner learner = model.learner();
        if (!learner.algorithm().memorises(learner.settings())) {
            return Optional.empty();
        }
        try (Monitor.Task progress = context.monitor().task("Calibrating " + learner.name(), -1)) {
            DetectorTrainer smaller = ofStandIns.get();
            Detector standIn = smaller.bare(
                            learner,
                            learner.rowsToLearn(smaller.train),
                            changes,
                            new FitContext(context.seed(), context.device(), Monitor.SILENT))
                    .detector();
            progress.advance(1);
            return Optional.of(standIn).filter(other -> other.model().classes().equals(model.classes()));
        }
    }
}

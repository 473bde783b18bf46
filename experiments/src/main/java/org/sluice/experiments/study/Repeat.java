package org.sluice.experiments.study;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.Lazy;
import org.sluice.core.Monitor;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Tag;
import org.sluice.core.device.Device;
import org.sluice.core.learn.FitContext;
import org.sluice.core.prepare.Preparation;
import org.sluice.core.prepare.Prepared;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;
import org.sluice.search.Folds;

/** One split of one dataset. Its rows, folds and preparation are made on first use, and serve all models. */
public final class Repeat {
    private static final double VALIDATION_SHARE = 0.25;

    private final Plan plan;
    private final Workload workload;
    private final int number;
    private final long seed;
    private final Notes notes;
    private final Lazy<Split> split = new Lazy<>(this::divide);
    private final Lazy<Split> calibration = new Lazy<>(this::reserveBenignRows);
    private final Lazy<Folds> folds = new Lazy<>(this::fold);
    private final Lazy<Split> inner = new Lazy<>(this::reserveValidationRows);
    private final Lazy<Optional<Repeat>> inTimeOrder = new Lazy<>(this::orderInTime);
    private @Nullable Preparing latest;

    private record Preparing(Map<String, String> changes, Prepared prepared) {}

    /** Repeats count from 1. */
    public Repeat(Plan plan, Workload workload, int number, Monitor monitor) {
        this.plan = plan;
        this.workload = workload;
        this.number = number;
        seed = Seeds.derive(plan.study().seed, number);
        notes = new Notes(monitor);
    }

    public String dataset() {
        return workload.record().name();
    }

    public int number() {
        return number;
    }

    /** The seed of a piece of this repeat's work. */
    public long seed(String work) {
        return Seeds.derive(seed, work);
    }

    /** The raw training and test rows. */
    public Split split() {
        return split.get();
    }

    /** The search's folds of the training rows. */
    public Folds folds() {
        return folds.get();
    }

    /** The training rows, less the benign ones that {@code --max-false-alarms} sets its rule on. */
    Split calibration() {
        return calibration.get();
    }

    /** The training rows, divided once more for the analyses that must not see test rows. */
    Split inner() {
        return inner.get();
    }

    /** The same repeat split by time, where this one is split at random although the rows have timestamps. */
    Optional<Repeat> inTimeOrder() {
        return inTimeOrder.get();
    }

    /** Whether every repeat of the study has these test rows. */
    boolean hasFixedTestRows() {
        return workload.test().isPresent()
                || plan.study().repeats == 1
                || (plan.splitter() == Splitter.TIME && plan.study().crossValidate == 0);
    }

    Preparation preparation() {
        return plan.preparation();
    }

    /** The study's preparation, with a search's changes, fitted on the training rows. */
    public synchronized Prepared prepared(Map<String, String> changes) {
        if (latest == null || !latest.changes.equals(changes)) {
            Dataset rows = plan.study().maxFalseAlarms == null
                    ? split().train()
                    : calibration().train();
            latest = new Preparing(
                    changes,
                    plan.preparation()
                            .with(changes)
                            .fit(rows, new FitContext(seed(Preparation.NAME), Device.CPU, notes)));
        }
        return latest.prepared;
    }

    /** What splitting and preparing have left out or assumed so far. */
    List<String> notes() {
        return notes.list();
    }

    private Split divide() {
        Study study = plan.study();
        Split whole =
                workload.test().map(test -> new Split(workload.rows(), test)).orElseGet(this::holdOut);
        if (whole.test().rows() == 0) {
            throw new InputException(
                    "No row is left to test on: every class has only one distinct row. Give more rows, or --test.");
        }
        Dataset train = whole.train();
        if (study.trainShare < 1) {
            int count = (int) Math.max(1, Math.round(study.trainShare * train.rows()));
            notes.note(String.format(
                    Locale.ROOT,
                    "Models learn from %,d of %,d training rows, drawn at random (--train-share).",
                    count,
                    train.rows()));
            train = train.select(
                    Seeds.sample(Indices.range(0, train.rows()), count, new SplittableRandom(seed("train share"))));
        }
        Split divided = new Split(train, whole.test());
        SplitNotes.report(divided, notes);
        return divided;
    }

    private Split holdOut() {
        int parts = plan.study().crossValidate;
        if (parts == 0) {
            return plan.splitter().holdOut(workload.rows(), plan.study().testShare, seed("split"));
        }
        long partition = Seeds.derive(Seeds.derive(plan.study().seed, "partition"), (number - 1) / parts);
        return plan.splitter().fold(workload.rows(), parts, (number - 1) % parts, partition);
    }

    private Split reserveBenignRows() {
        Dataset train = split().train();
        int benign = train.schema().benignLabel();
        if (benign < 0 || train.classCounts()[benign] < 2) {
            throw new InputException("--max-false-alarms needs benign training rows. Name their class with --benign.");
        }
        Split reserved = plan.splitter().holdOutOfClass(train, benign, VALIDATION_SHARE, seed("false alarms"));
        notes.note(String.format(
                Locale.ROOT,
                "%,d benign training rows set the decision rules, and are not trained on.",
                reserved.test().rows()));
        return reserved;
    }

    private Split reserveValidationRows() {
        Split reserved = plan.splitter().holdOut(split().train(), VALIDATION_SHARE, seed("validation"));
        if (reserved.test().rows() == 0) {
            throw new InputException(
                    "The training rows are too few to validate on. Leave out --analyses, or give more rows.");
        }
        return reserved;
    }

    private Optional<Repeat> orderInTime() {
        if (plan.study().noTimeOrder
                || plan.splitter() != Splitter.RANDOM
                || workload.test().isPresent()
                || workload.rows().tag(Tag.TIME) == null) {
            return Optional.empty();
        }
        Study once = Json.MAPPER.convertValue(plan.study(), Study.class);
        once.testShare = once.crossValidate == 0 ? once.testShare : 1.0 / once.crossValidate;
        once.crossValidate = 0;
        Plan ordered = new Plan(once, plan.entrants(), plan.preparation(), Splitter.TIME, Optional.empty());
        return Optional.of(new Repeat(ordered, workload, number, Monitor.SILENT));
    }

    private Folds fold() {
        Study study = plan.study();
        if (study.searchFolds != null) {
            return study.searchFolds.apply(this);
        }
        return study.shuffleFolds
                ? Folds.shuffled(split().train(), plan.splitter(), study.folds, plan.preparation(), seed("folds"))
                : Folds.kFold(split().train(), plan.splitter(), study.folds, plan.preparation(), seed("folds"));
    }
}

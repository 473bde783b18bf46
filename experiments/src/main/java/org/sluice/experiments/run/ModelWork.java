package org.sluice.experiments.run;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Lazy;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.DetectorTrainer;
import org.sluice.core.detect.Predictions;
import org.sluice.core.device.Device;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.Learner;
import org.sluice.experiments.measure.Analysis;
import org.sluice.experiments.measure.Importances;
import org.sluice.experiments.measure.UsualReasons;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.experiments.store.CaseJournal;
import org.sluice.experiments.store.CaseKey;
import org.sluice.experiments.store.Failure;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.experiments.store.TestScores;
import org.sluice.experiments.table.Csv;
import org.sluice.search.Folds;
import org.sluice.search.Journal;
import org.sluice.search.SearchContext;
import org.sluice.search.SearchResult;
import org.sluice.search.Shard;
import org.sluice.search.Trial;

/** One model's work on one case. Each step records its result, or what stopped it. */
final class ModelWork {
    private static final String WITHOUT_RULE_ROWS = "without-rule-rows";

    private final StudySpec study;
    private final ResultsFolder folder;
    private final Execution execution;
    private final OpenCase on;
    private final List<CaseRows> scored;
    private final Entrant entrant;
    private final boolean first;
    private final CaseKey key;
    private final CaseJournal journal;
    private final List<Failure> failures = new ArrayList<>();
    private @Nullable SearchResult searched;

    /** The {@code first} case of a dataset keeps its models, and gets the analyses. The fit is also scored on the {@code guests}, which have the same training rows. */
    ModelWork(
            StudySpec study,
            ResultsFolder folder,
            Execution execution,
            OpenCase on,
            List<CaseRows> guests,
            Entrant entrant,
            boolean first) {
        this.study = study;
        this.folder = folder;
        this.execution = execution;
        this.on = on;
        scored = Stream.concat(Stream.of(on.rows()), guests.stream()).toList();
        this.entrant = entrant;
        this.first = first;
        key = on.rows().key();
        journal = folder.ofCase(key);
    }

    /** Does what this case lacks of the unit, and returns what stopped any of it. */
    List<Failure> perform(Unit unit) {
        if (failures.isEmpty() && unit.phase() == Phase.SEARCH && !unit.isSearched(journal)) {
            attempt(entrant.name(), () -> search(unit));
        } else if (failures.isEmpty() && unit.phase() == Phase.FIT) {
            if (!scored.stream().allMatch(rows -> unit.isFitted(study.settings(), folder, rows.key()))) {
                attempt(entrant.name(), this::fit);
            }
            if (first && journal.has(entrant.name())) {
                unit.missingAnalyses(study.settings(), journal, on.record())
                        .forEach(analysis ->
                                attempt(WorkInputs.subject(entrant.name(), analysis), () -> analyse(analysis)));
            }
        }
        return failures;
    }

    private void attempt(String subject, Runnable step) {
        try {
            folder.recordReported(false);
            step.run();
        } catch (RuntimeException | LinkageError | AssertionError | VirtualMachineError e) {
            fail(subject, Failure.of(e));
        }
    }

    private void fail(String subject, Failure failure) {
        // Analyses are of the first case alone.
        (subject.equals(entrant.name()) ? scored : List.of(on.rows()))
                .forEach(rows -> folder.ofCase(rows.key()).recordFailure(subject, failure));
        failures.add(failure);
    }

    private void search(Unit unit) {
        if (unit.part().equals(Shard.ALL)) {
            finishSearch();
        } else {
            entrant.search().orElseThrow().runPart(folds().get(), searchContext(), unit.part()::owns);
            unit.markSearched(journal);
        }
    }

    private SearchResult finishSearch() {
        if (searched == null) {
            searched = entrant.search().orElseThrow().run(folds(), searchContext());
            searched.notes().forEach(execution.monitor()::note);
        }
        return searched;
    }

    /** Format 1 cut its folds from the rule's rows too, and a search that it began must go on with the same folds. */
    private Supplier<Folds> folds() {
        Journal search = journal.search(entrant.name());
        if (study.maxFalseAlarms().isPresent()) {
            // In this order, since another task may write the marker and then a fit between the two looks.
            if (search.hasAny() && !search.has(WITHOUT_RULE_ROWS)) {
                return new Lazy<>(() -> {
                    execution
                            .monitor()
                            .note(
                                    "An earlier release began the search of " + entrant.name()
                                            + ", whose folds include the rows that set the decision rule. --overwrite starts afresh.");
                    return on.rows().folds(study, on.rows().split().train());
                });
            }
            search.record(WITHOUT_RULE_ROWS, true);
        }
        return on::folds;
    }

    private SearchContext searchContext() {
        return on.fitting()
                .searchContext(entrant, journal.search(entrant.name()), execution.placement(), execution.monitor());
    }

    private void fit() {
        Optional<SearchResult> search = entrant.search().map(any -> finishSearch());
        Trial tuned = search.map(SearchResult::winner).orElse(new Trial(Map.of()));
        if (first
                && journal.fit(entrant.name())
                        .filter(old -> !old.tuned().equals(tuned.values()))
                        .isPresent()) {
            Analysis.OPTIONAL.forEach(
                    analysis -> folder.dataset(key.dataset()).discard(WorkInputs.subject(entrant.name(), analysis)));
        }
        Learner learner = entrant.learner().with(tuned.ofLearner());
        execution
                .placement()
                .run(learner.engine(), device -> fit(learner, tuned, device))
                .forEach(fit -> folder.ofCase(fit.key()).record(entrant.name(), fit));
        search.map(SearchResult::passingFailure)
                .ifPresent(trace -> fail(
                        entrant.name(),
                        new Failure(
                                "some fits of its search went wrong ("
                                        + trace.lines().findFirst().orElse("")
                                        + "). It is ranked by the best of the others, and the next run tries them again.",
                                false,
                                trace.lines().count() > 1 ? trace : null)));
    }

    private List<FitRecord> fit(Learner learner, Trial tuned, Device device) {
        NoteKeeper notes = new NoteKeeper(execution.monitor());
        DetectorTrainer.Fitted fitted = on.fitting().fit(on.trainer(), entrant, tuned, device, notes);
        Detector detector = fitted.detector();
        List<FitRecord> records = scored.stream()
                .map(rows -> record(rows, learner, tuned, fitted, notes))
                .toList();
        if (first) {
            folder.files()
                    .write(
                            folder.modelFile(key.dataset(), entrant.name()),
                            on.fitting().signed(detector, "run", on.rows().workload(), tuned)::writeTo);
            Importances.builtIn(detector.model()).ifPresent(own -> journal.recordOwnImportances(entrant.name(), own));
            UsualReasons.of(detector, on.rows().split().test())
                    .ifPresent(found -> journal.recordUsualReasons(entrant.name(), found));
        }
        return records;
    }

    private FitRecord record(
            CaseRows rows, Learner learner, Trial tuned, DetectorTrainer.Fitted fitted, NoteKeeper notes) {
        Detector detector = fitted.detector();
        TestScores scores =
                study.savesPredictions() ? scoreAndSave(rows, detector) : score(rows, detector, (chunk, answers) -> {});
        List<String> ofRows = new ArrayList<>(on.notes());
        if (!rows.equals(on.rows())) {
            ofRows.removeAll(on.rows().notes());
            ofRows.addAll(0, rows.notes());
        }
        Classifier classifier = detector.model().classifier();
        return new FitRecord(
                key.dataset(),
                entrant.name(),
                key.repeat(),
                rows.key().name(),
                learner.settings().asText(),
                tuned.values(),
                classifier.device().toString(),
                fitted.seconds(),
                fitted.finishSeconds(),
                rows.split().train().classSizes(),
                fitted.classSizes(),
                scores,
                classifier.stages(),
                Stream.concat(ofRows.stream(), notes.list().stream()).toList());
    }

    private TestScores scoreAndSave(CaseRows rows, Detector detector) {
        List<TestScores> scores = new ArrayList<>();
        folder.files().write(folder.predictionsFile(rows.key(), entrant.name()), out -> {
            try (CsvWriter csv = Csv.writer(out)) {
                scores.add(score(rows, detector, new SavedPredictions(csv, rows, detector)::add));
            }
        });
        return scores.getFirst();
    }

    private TestScores score(CaseRows rows, Detector detector, BiConsumer<Dataset, Predictions> keep) {
        return new TestScoring(rows, detector.answers()).of(detector, entrant.name(), execution.monitor(), keep);
    }

    private <R> void analyse(Analysis<R> analysis) {
        Trial tuned = new Trial(journal.fit(entrant.name()).orElseThrow().tuned());
        try (Monitor.Task progress = execution.monitor().task(entrant.name() + ": " + analysis.name(), -1)) {
            R finding = execution
                    .placement()
                    .run(
                            entrant.learner().with(tuned.ofLearner()).engine(),
                            device -> analysis.measure()
                                    .apply(new Refits(
                                            study,
                                            on,
                                            entrant.learner(),
                                            tuned,
                                            device,
                                            execution.monitor(),
                                            progress)));
            journal.record(WorkInputs.subject(entrant.name(), analysis), finding);
        }
    }
}

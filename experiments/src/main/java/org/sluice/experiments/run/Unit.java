package org.sluice.experiments.run;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.experiments.measure.Analysis;
import org.sluice.experiments.spec.DatasetSpec;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.RowsSpec;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.experiments.store.CaseJournal;
import org.sluice.experiments.store.CaseKey;
import org.sluice.experiments.store.CaseRecord;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.search.Journal;
import org.sluice.search.Search;
import org.sluice.search.Shard;

/**
 * A piece of a study that one thread, shard or cluster task does whole, for each case of its repeat. Fields that its phase
 * has no use for are empty or 0.
 *
 * @param part for a search, which of its parts this is; for a fit, the last part of its search
 */
public record Unit(Phase phase, String dataset, int repeat, String model, Shard part) {
    public static final Unit REPORT = new Unit(Phase.REPORT, "", 0, "", Shard.ALL);

    public static Unit preparing(String dataset) {
        return new Unit(Phase.PREPARE, dataset, 0, "", Shard.ALL);
    }

    /** A study's searches and fits. Searches are cut into parts until there are about {@code tasks} of them. */
    public static List<Unit> of(StudySpec study, int tasks, Shard shard) {
        RowsSpec rows = study.rows();
        long searches = study.entrants().stream()
                        .filter(entrant -> entrant.search().isPresent())
                        .count()
                * rows.repeats()
                * rows.datasets().size();
        List<Unit> units = new ArrayList<>();
        long position = 0;
        for (DatasetSpec dataset : rows.datasets()) {
            for (int repeat = 1; repeat <= rows.repeats(); repeat++) {
                for (Entrant entrant : study.entrants()) {
                    int parts = entrant.search()
                            .filter(Search::isDivisible)
                            .map(search ->
                                    (int) Math.min(search.mostFits(study.folds()), Math.max(1, tasks / searches)))
                            .orElse(1);
                    Unit fit = new Unit(Phase.FIT, dataset.name(), repeat, entrant.name(), new Shard(parts, parts));
                    if (shard.owns(position++)) {
                        fit.searchParts(study).forEach(units::add);
                        units.add(fit);
                    }
                }
            }
        }
        return units;
    }

    /** The parts of the search that this fit follows. */
    public Stream<Unit> searchParts(StudySpec study) {
        return IntStream.rangeClosed(1, study.entrant(model).search().isPresent() ? part.count() : 0)
                .mapToObj(i -> new Unit(Phase.SEARCH, dataset, repeat, model, new Shard(i, part.count())));
    }

    /** Whether the journal holds all of this search or fit, for the inputs that it has recorded. */
    public boolean isDone(StudySettings study, ResultsFolder folder) {
        List<CaseRecord> cases = folder.dataset(dataset).cases(repeat);
        for (CaseRecord record : cases) {
            CaseKey key = new CaseKey(dataset, repeat, record.name());
            CaseJournal journal = folder.ofCase(key);
            boolean analysed = repeat > 1
                    || !record.equals(cases.getFirst())
                    || missingAnalyses(study, journal, record).isEmpty();
            if (!(phase == Phase.SEARCH
                    ? record.borrowsFits() || isSearched(journal)
                    : analysed && isFitted(study, folder, key))) {
                return false;
            }
        }
        return !cases.isEmpty();
    }

    boolean isSearched(CaseJournal journal) {
        Journal search = journal.search(model);
        return journal.has(model) || Search.hasResult(search) || search.has(marker());
    }

    void markSearched(CaseJournal journal) {
        journal.search(model).record(marker(), true);
    }

    boolean isFitted(StudySettings study, ResultsFolder folder, CaseKey key) {
        CaseJournal journal = folder.ofCase(key);
        return journal.has(model)
                && journal.failure(model).isEmpty()
                && (!study.savesPredictions() || Files.exists(folder.predictionsFile(key, model)));
    }

    List<Analysis<?>> missingAnalyses(StudySettings study, CaseJournal journal, CaseRecord first) {
        return study.analyses().stream()
                .filter(analysis -> first.allows(analysis) && !journal.has(WorkInputs.subject(model, analysis)))
                .toList();
    }

    private String marker() {
        return "part-" + part.index() + "-of-" + part.count();
    }

    @Override
    public String toString() {
        String fit = model + " on repeat " + repeat + " of " + dataset;
        return switch (phase) {
            case PREPARE -> "reading " + dataset;
            case SEARCH -> "search of " + fit + (part.count() > 1 ? ", part " + part : "");
            case FIT -> "fit of " + fit;
            case REPORT -> "report";
        };
    }
}

package org.sluice.experiments.store;

import java.util.Optional;
import org.sluice.experiments.measure.Analysis;
import org.sluice.experiments.measure.Importances;
import org.sluice.experiments.measure.UsualReasons;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.search.Journal;

/** The work on one case: for each model its search, its final fit and its analyses, or what stopped them. */
public final class CaseJournal {
    static final String OWN_IMPORTANCES = ".own-importances";
    static final String REASONS = ".reasons";
    static final String FAILURE = ".failure";
    static final String SEARCH = "search-";

    private final ResultsFolder folder;
    private final Journal journal;

    CaseJournal(ResultsFolder folder, Journal journal) {
        this.folder = folder;
        this.journal = journal;
    }

    /** Whether a model's final fit, or one of its analyses, is recorded. */
    public boolean has(String subject) {
        return folder.has(journal, subject);
    }

    public Optional<FitRecord> fit(String model) {
        return journal.find(model, FitRecord.class);
    }

    public <R> Optional<R> finding(String model, Analysis<R> analysis) {
        return folder.find(journal, WorkInputs.subject(model, analysis), analysis.result());
    }

    /** Records a fit or a finding, which ends any earlier failure of it. */
    public void record(String subject, Object result) {
        journal.record(subject, result);
        if (journal.has(subject + FAILURE)) {
            folder.files()
                    .remove(journal.file(subject + FAILURE).toAbsolutePath().normalize()::equals);
        }
    }

    public Optional<Importances> ownImportances(String model) {
        return folder.find(journal, model + OWN_IMPORTANCES, Importances.class);
    }

    public void recordOwnImportances(String model, Importances importances) {
        journal.record(model + OWN_IMPORTANCES, importances);
    }

    public Optional<UsualReasons> usualReasons(String model) {
        return journal.find(model + REASONS, UsualReasons.class);
    }

    public void recordUsualReasons(String model, UsualReasons reasons) {
        journal.record(model + REASONS, reasons);
    }

    public Optional<Failure> failure(String subject) {
        return journal.find(subject + FAILURE, Failure.class);
    }

    public void recordFailure(String subject, Failure failure) {
        journal.record(subject + FAILURE, failure);
    }

    public Journal search(String model) {
        return journal.section(SEARCH + model);
    }
}

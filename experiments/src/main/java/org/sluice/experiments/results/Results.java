package org.sluice.experiments.results;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.measure.Analysis;
import org.sluice.experiments.measure.Importances;
import org.sluice.experiments.measure.UsualReasons;
import org.sluice.experiments.protocol.Case;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.experiments.spec.WorkInputs;
import org.sluice.experiments.store.CaseJournal;
import org.sluice.experiments.store.CaseKey;
import org.sluice.experiments.store.CaseRecord;
import org.sluice.experiments.store.DataRecord;
import org.sluice.experiments.store.DatasetJournal;
import org.sluice.experiments.store.Failure;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.store.ResultsFolder;
import org.sluice.search.Search;
import org.sluice.search.SearchResult;

/** A finished study: every fit has been made, or has failed. */
public final class Results {
    private final ResultsFolder folder;
    private final StudySettings study;
    private final List<DataRecord> datasets = new ArrayList<>();
    private final Map<String, Map<CaseKey, CaseRecord>> cases = new HashMap<>();
    private final Set<String> models = new LinkedHashSet<>();
    private final Map<List<String>, List<FitRecord>> fits = new LinkedHashMap<>();
    private final List<Failure> failures = new ArrayList<>();
    private final List<String> gaps = new ArrayList<>();
    private final List<String> missing = new ArrayList<>();

    private Results(ResultsFolder folder) {
        this.folder = folder;
        study = folder.requireStudy().study();
        models.addAll(study.models());
        study.datasets()
                .forEach(dataset -> folder.dataset(dataset).inputs().forEach((subject, inputs) -> {
                    if (inputs.equals(WorkInputs.OUTSIDE)) {
                        models.add(subject);
                    }
                }));
        study.datasets().forEach(this::read);
    }

    /**
     * Opens a results folder. It needs neither the data nor the models.
     *
     * @param path the folder of a finished study
     * @return its results
     */
    public static Results load(Path path) {
        return load(new ResultsFolder(path));
    }

    /**
     * Opens a results folder. One that lacks fits is refused.
     *
     * @param folder the folder of a finished study
     * @return its results
     */
    public static Results load(ResultsFolder folder) {
        Results results = new Results(folder);
        if (!results.missing.isEmpty()) {
            throw new InputException("The study in " + folder.path() + " lacks " + results.missing.size() + " of its "
                    + (results.missing.size() + results.fits().size()) + " fits, first " + results.missing.getFirst()
                    + ". Run the same command again to finish it.");
        }
        if (results.datasets().isEmpty()) {
            throw Failure.thrown(results.failures);
        }
        return results;
    }

    /** {@return where the results are kept} */
    public ResultsFolder folder() {
        return folder;
    }

    /** {@return the study's settings, as the folder recorded them} */
    public StudySettings study() {
        return study;
    }

    /** {@return the datasets on which some model has all its scores} */
    public List<DataRecord> datasets() {
        return datasets.stream().filter(data -> !models(data.name()).isEmpty()).toList();
    }

    /**
     * {@return a dataset's cases, repeat after repeat}
     * @param dataset the dataset's name
     */
    public List<CaseRecord> cases(String dataset) {
        return List.copyOf(casesOf(dataset).values());
    }

    /** {@return the study's models in its order, then those that were added from outside} */
    public List<String> models() {
        return List.copyOf(models);
    }

    /**
     * {@return the models that have a score on each of a dataset's cases} Only those can be compared.
     * @param dataset the dataset's name
     */
    public List<String> models(String dataset) {
        return models.stream()
                .filter(model -> fits(dataset, model).size() == casesOf(dataset).size())
                .toList();
    }

    /** {@return every fit: by dataset, then model, then repeat and case} */
    public List<FitRecord> fits() {
        return fits.values().stream().flatMap(List::stream).toList();
    }

    /**
     * {@return one model's fits on a dataset, by repeat and case; empty if it has none}
     * @param dataset the dataset's name
     * @param model the model's name in the study
     */
    public List<FitRecord> fits(String dataset, String model) {
        return List.copyOf(fits.getOrDefault(List.of(dataset, model), List.of()));
    }

    /** {@return the first failure of each model and analysis on each dataset} */
    public List<Failure> failures() {
        return List.copyOf(failures);
    }

    /** {@return a sentence for each model or analysis that the tables lack} */
    public List<String> warnings() {
        return Stream.concat(failures.stream().map(Failure::message), gaps.stream())
                .toList();
    }

    /**
     * {@return a score's mean over the cases on which it is defined, or NaN}
     * @param dataset the dataset's name
     * @param model the model's name in the study
     * @param score gives a fit's score, or NaN
     */
    public double mean(String dataset, String model, ToDoubleFunction<FitRecord> score) {
        return FitRecord.mean(fits(dataset, model), score);
    }

    /**
     * {@return a metric's mean over the test rows of the cases on which it is defined, or NaN}
     * @param dataset the dataset's name
     * @param model the model's name in the study
     * @param metric the metric
     */
    public double mean(String dataset, String model, Metric metric) {
        return mean(dataset, model, fit -> fit.test().of(metric));
    }

    /**
     * {@return the models by the mean of the study's {@code --rank-by}, best first} Those without that score come last.
     * @param dataset the dataset's name
     */
    public List<String> ranking(String dataset) {
        Metric metric = study.rankBy();
        return models(dataset).stream()
                .sorted(Comparator.comparingDouble(
                        model -> (metric.higherIsBetter() ? -1 : 1) * mean(dataset, model, metric)))
                .toList();
    }

    /**
     * {@return the search that came before a fit, if there was one} It is read on demand, since it can be large.
     * @param fit one of {@link #fits()}
     */
    public Optional<SearchResult> search(FitRecord fit) {
        CaseKey searched =
                study.crossesDatasets() ? new CaseKey(fit.dataset(), fit.repeat(), fit.dataset()) : fit.key();
        return Search.finished(folder.ofCase(searched).search(fit.model()));
    }

    /**
     * {@return what an analysis found, if the study asks for it}
     * @param <R> the type of the finding
     * @param dataset the dataset's name
     * @param model the model's name in the study
     * @param analysis the analysis
     */
    public <R> Optional<R> finding(String dataset, String model, Analysis<R> analysis) {
        return study.analyses().contains(analysis) ? firstCase(dataset).finding(model, analysis) : Optional.empty();
    }

    /**
     * {@return a model's own measure of its features, on the first case}
     * @param dataset the dataset's name
     * @param model the model's name in the study
     */
    public Optional<Importances> ownImportances(String dataset, String model) {
        return firstCase(dataset).ownImportances(model);
    }

    /**
     * {@return the columns that most often explain a model's alerts on the first case, if it can explain them}
     * @param dataset the dataset's name
     * @param model the model's name in the study
     */
    public Optional<UsualReasons> usualReasons(String dataset, String model) {
        return firstCase(dataset).usualReasons(model);
    }

    private void read(String dataset) {
        DatasetJournal journal = folder.dataset(dataset);
        journal.data().ifPresent(datasets::add);
        Map<CaseKey, CaseRecord> own = new LinkedHashMap<>();
        for (int repeat = 1; repeat <= study.repeats(); repeat++) {
            List<CaseRecord> records = journal.cases(repeat);
            for (CaseRecord record : records) {
                own.put(new CaseKey(dataset, repeat, record.name()), record);
            }
            for (String model : records.isEmpty() ? study.models() : List.<String>of()) {
                missing.add(model + " on " + new CaseKey(dataset, repeat, Case.MAIN));
            }
        }
        cases.put(dataset, own);
        if (!own.isEmpty()) {
            Map<String, WorkInputs> inputs = journal.inputs();
            // An evaluation has a dataset for each way in which its models read the labels.
            models.stream()
                    .filter(model -> !study.isEvaluation() || inputs.containsKey(model))
                    .forEach(model -> read(dataset, model, inputs.get(model)));
        }
    }

    private void read(String dataset, String model, @Nullable WorkInputs inputs) {
        boolean outside = !study.models().contains(model);
        List<FitRecord> found = new ArrayList<>();
        Optional<Failure> first = Optional.empty();
        for (CaseKey key : outside && !WorkInputs.OUTSIDE.equals(inputs)
                ? Set.<CaseKey>of()
                : casesOf(dataset).keySet()) {
            Optional<FitRecord> fit = folder.ofCase(key).fit(model);
            Optional<Failure> failure = folder.ofCase(key).failure(model).map(own -> own.in(model + " on " + key));
            fit.ifPresent(found::add);
            first = first.or(() -> failure);
            if (fit.isEmpty() && failure.isEmpty() && !outside) {
                missing.add(model + " on " + key);
            }
        }
        fits.put(List.of(dataset, model), found);
        first.ifPresent(failures::add);
        if (outside && found.size() < casesOf(dataset).size()) {
            gaps.add(model + " is not ranked on " + dataset + ": it has predictions for " + found.size() + " of "
                    + casesOf(dataset).size() + " splits. Export the splits, and add it again with --overwrite.");
        }
        if (!outside && firstCase(dataset).has(model)) {
            study.analyses().stream()
                    .filter(cases(dataset).getFirst()::allows)
                    .forEach(analysis -> read(dataset, model, analysis));
        }
    }

    private void read(String dataset, String model, Analysis<?> analysis) {
        String subject = WorkInputs.subject(model, analysis);
        String work = analysis.name() + " of " + model + " on " + dataset;
        if (!firstCase(dataset).has(subject)) {
            firstCase(dataset)
                    .failure(subject)
                    .ifPresentOrElse(failure -> failures.add(failure.in(work)), () -> missing.add(work));
        }
    }

    private Map<CaseKey, CaseRecord> casesOf(String dataset) {
        Map<CaseKey, CaseRecord> own = cases.get(dataset);
        if (own == null) {
            throw InputException.unknown("dataset", dataset, study.datasets());
        }
        return own;
    }

    private CaseJournal firstCase(String dataset) {
        return folder.ofCase(casesOf(dataset).keySet().iterator().next());
    }
}

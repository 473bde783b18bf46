package org.sluice.experiments.results;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.sluice.core.InputException;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.study.DataOptions;
import org.sluice.experiments.study.Study;
import org.sluice.search.Search;
import org.sluice.search.SearchResult;

/**
 * A finished study.
 *
 * @param fits by dataset, then model, then repeat
 */
public record Results(ResultsFolder folder, Study study, List<DataRecord> datasets, List<FitRecord> fits) {

    /** Opens a results folder. It needs neither the data nor the models. */
    public static Results load(Path path) {
        ResultsFolder folder = new ResultsFolder(path);
        Study study = folder.study()
                .orElseThrow(() -> new InputException(path + " holds no study. Give the folder that 'run' wrote."));
        List<DataRecord> datasets = new ArrayList<>();
        List<FitRecord> fits = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (DataOptions options : study.datasets) {
            String dataset = Objects.requireNonNull(options.name);
            folder.data(dataset).ifPresent(datasets::add);
            for (String model : modelNames(study)) {
                for (int repeat = 1; repeat <= study.repeats; repeat++) {
                    String unit = model + " on repeat " + repeat + " of " + dataset;
                    folder.fits(dataset, repeat)
                            .find(model, FitRecord.class)
                            .ifPresentOrElse(fits::add, () -> missing.add(unit));
                }
            }
        }
        if (!missing.isEmpty()) {
            throw new InputException(
                    "The study in " + path + " lacks " + missing.size() + " of its " + (missing.size() + fits.size())
                            + " fits, first " + missing.get(0) + ". Run the same command again to finish it.");
        }
        return new Results(folder, study, datasets, fits);
    }

    /** Whether equal rows of a dataset stayed rows of their own. */
    public boolean keptDuplicates(String dataset) {
        return study.datasets.stream().anyMatch(options -> options.keepDuplicates && dataset.equals(options.name));
    }

    /** The names on the leaderboard, in the study's order. */
    public List<String> models() {
        return modelNames(study);
    }

    /** One model's repeats on one dataset. */
    public List<FitRecord> fits(String dataset, String model) {
        return fits.stream()
                .filter(fit -> fit.dataset().equals(dataset) && fit.model().equals(model))
                .toList();
    }

    /** The mean over the repeats on which the score is defined. */
    public double mean(String dataset, String model, ToDoubleFunction<FitRecord> score) {
        return fits(dataset, model).stream()
                .mapToDouble(score)
                .filter(value -> !Double.isNaN(value))
                .average()
                .orElse(Double.NaN);
    }

    public double mean(String dataset, String model, Metric metric) {
        return mean(dataset, model, fit -> fit.test().of(metric));
    }

    /** The models by mean balanced accuracy, best first. */
    public List<String> ranking(String dataset) {
        return models().stream()
                .sorted(Comparator.comparingDouble(model -> -mean(dataset, model, Metric.BALANCED_ACCURACY)))
                .toList();
    }

    /** The search that came before a fit, if there was one. Read on demand, since it can be large. */
    public Optional<SearchResult> search(FitRecord fit) {
        return Search.finished(folder.search(fit.dataset(), fit.repeat(), fit.model()));
    }

    private static List<String> modelNames(Study study) {
        return study.models.stream().map(Study::modelName).toList();
    }
}

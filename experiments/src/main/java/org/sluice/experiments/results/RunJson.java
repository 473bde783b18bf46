package org.sluice.experiments.results;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.experiments.study.Study;

/** {@code run.json}: the resolved settings, input checksums, an account of every row, versions and devices. */
record RunJson(Study study, Map<String, String> versions, List<DataRecord> datasets, List<Fit> fits) {

    record Fit(
            String dataset,
            String model,
            int repeat,
            String device,
            Map<String, String> settings,
            Map<String, String> tuned,
            Map<String, Integer> trainRows,
            Map<String, Integer> fittedRows,
            Map<String, Long> testRows,
            List<String> notes) {}

    static RunJson of(Results results) {
        return new RunJson(
                results.study(),
                results.folder().versions(),
                results.datasets(),
                results.fits().stream().map(RunJson::fit).toList());
    }

    private static Fit fit(FitRecord fit) {
        ConfusionMatrix matrix = fit.test().rows();
        Map<String, Long> testRows = new TreeMap<>();
        matrix.present().forEach(label -> testRows.put(matrix.classes().get(label), matrix.support(label)));
        return new Fit(
                fit.dataset(),
                fit.model(),
                fit.repeat(),
                fit.device(),
                fit.settings(),
                fit.tuned(),
                fit.trainRows(),
                fit.fittedRows(),
                testRows,
                fit.notes());
    }
}

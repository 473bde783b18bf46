package org.sluice.experiments.measure;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.detect.Detector;
import org.sluice.core.metrics.Metric;

/** The rows that an analysis scores many times over. Large classes are sampled, so the cost has a bound. */
record ScoredRows(Dataset rows) {
    static ScoredRows of(Dataset all, int mostOfAClass, long seed) {
        IntUnaryOperator capped = size -> Math.min(size, mostOfAClass);
        return new ScoredRows(ClassSamples.draw(all, capped, seed).dense());
    }

    double balancedAccuracy(Detector detector) {
        return Metric.BALANCED_ACCURACY.of(detector.evaluate(rows));
    }

    /** Each row's prediction, as an index into the rows' own classes; -1 for a class that they do not list. */
    int[] predictions(Detector detector) {
        int[] own =
                detector.answers().stream().mapToInt(rows.classes()::indexOf).toArray();
        return detector.chunks(rows)
                .flatMapToInt(chunk -> Arrays.stream(detector.predict(chunk).labels()))
                .map(label -> own[label])
                .toArray();
    }
}

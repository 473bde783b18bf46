package org.sluice.experiments.results;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.experiments.analysis.PrecisionRecall;
import org.sluice.experiments.analysis.RowGroups;

/**
 * How one model did on the test rows.
 *
 * @param rows counts each row once
 * @param flows counts each row by the flows that were merged into it
 * @param novel with {@code --test}, leaves out the rows that also occur in the training files
 * @param curves by class, on the first repeat
 * @param groups where every repeat has the same test rows
 */
public record TestScores(
        ConfusionMatrix rows,
        ConfusionMatrix flows,
        @Nullable ConfusionMatrix novel,
        double predictSeconds,
        Map<String, PrecisionRecall> curves,
        @Nullable RowGroups groups) {
    /** A main score: an operator's rates count flows, and the others count rows. */
    public double of(Metric metric) {
        return metric.of(metric.higherIsBetter() ? rows : flows);
    }
}

package org.sluice.experiments.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.core.metrics.PrecisionRecall;
import org.sluice.core.metrics.Scorecard;
import org.sluice.experiments.measure.OverTime;
import org.sluice.experiments.measure.RowGroups;

/**
 * How one model did on the test rows.
 *
 * @param rows counts each row once
 * @param flows counts each row by the flows that were merged into it
 * @param novel where test rows may also occur in training, leaves those out
 * @param curves by class, on the first repeat
 * @param groups format 1 kept them only where every repeat had the same test rows
 * @param scorecard format 1 kept none
 * @param overTime after a cut-off
 */
public record TestScores(
        ConfusionMatrix rows,
        ConfusionMatrix flows,
        @Nullable ConfusionMatrix novel,
        double predictSeconds,
        Map<String, PrecisionRecall> curves,
        @Nullable RowGroups groups,
        Scorecard scorecard,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable OverTime overTime) {
    public TestScores {
        scorecard = Objects.requireNonNullElse(scorecard, Scorecard.EMPTY);
    }

    /** A main score: an operator's rates count flows, and the others count rows. */
    public double of(Metric metric) {
        return scorecard.of(metric, rows, flows);
    }

    /** The rows that training did not hold. */
    public ConfusionMatrix withoutOverlap() {
        return Objects.requireNonNullElse(novel, rows);
    }
}

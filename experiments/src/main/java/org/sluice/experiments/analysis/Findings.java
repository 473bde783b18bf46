package org.sluice.experiments.analysis;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sluice.core.metrics.ConfusionMatrix;

/**
 * What a fit on the first repeat keeps beyond its scores. Each part is absent where it does not apply or was not asked
 * for.
 *
 * @param timeOrdered the test rows of one more fit, on each class's earlier rows and without a search's choices
 * @param importances the model's own measure, as shares
 * @param permutationImportances falls in balanced accuracy
 */
public record Findings(
        @Nullable ConfusionMatrix timeOrdered,
        @Nullable Map<String, Double> importances,
        @Nullable Map<String, Double> permutationImportances,
        @Nullable BiasVariance biasVariance,
        @Nullable LearningCurve learningCurve) {
    public static final Findings NONE = new Findings(null, null, null, null, null);
}

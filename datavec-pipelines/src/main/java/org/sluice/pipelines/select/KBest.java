package org.sluice.pipelines.select;

import java.util.Arrays;
import java.util.List;
import org.sluice.core.InputException;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Indices;

/**
 * Keeps the {@code k} features that score highest alone; of equals, the earlier.
 *
 * @param score how a feature is scored
 * @param k how many to keep
 */
public record KBest(Score score, int k) implements Selector {
    /** As scikit-learn's {@code f_classif} and {@code chi2}. A category scores as the best of its values. */
    public enum Score {
        /** The variance between the classes over that within them. */
        ANOVA_F,
        /** Needs values that are not negative. */
        CHI_SQUARED;

        /**
         * {@return each feature's score; 0 where it is undefined}
         * @param train the training rows
         */
        public double[] of(Dataset train) {
            List<List<ClassSums>> sums = ClassSums.of(train);
            if (this == CHI_SQUARED) {
                Parallel.forEach(
                        train.width(), j -> requireNotNegative(train.features().get(j), train.column(j)));
            }
            return sums.stream()
                    .mapToDouble(feature ->
                            ClassSums.best(feature, this == ANOVA_F ? ClassSums::anovaF : ClassSums::chiSquared))
                    .toArray();
        }

        private static void requireNotNegative(Feature feature, float[] values) {
            for (float value : values) {
                if (value < 0) {
                    throw new InputException("Chi-squared selection needs values that are not negative, and '"
                            + feature.name() + "' holds " + value + ". Scale the features first.");
                }
            }
        }
    }

    @Override
    public int[] select(Dataset train) {
        double[] scores = score.of(train);
        return Arrays.stream(Indices.sortedBy(scores.length, j -> -scores[j]))
                .limit(k)
                .sorted()
                .toArray();
    }
}

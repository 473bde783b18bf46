package org.sluice.experiments.analysis;

import java.util.stream.Stream;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Schema;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Scorecard;
import org.sluice.experiments.store.FitRecord;

/**
 * What one fit made of one attack that it was not trained on. Shares are of the attack's distinct test rows.
 *
 * @param flagged by the model's own rule, as any attack
 * @param takenFor the commonest answer
 */
public record UnseenScore(
        FitRecord fit,
        String attack,
        long rows,
        double flagged,
        Scorecard.Detection detection,
        double calledUnknown,
        String takenFor) {
    private static final Scorecard.Detection UNSCORED = new Scorecard.Detection(Double.NaN, Double.NaN);

    public static Stream<UnseenScore> of(FitRecord fit) {
        ConfusionMatrix matrix = fit.test().rows();
        int unknown = fit.trainRows().containsKey(Schema.UNKNOWN)
                ? -1
                : matrix.classes().indexOf(Schema.UNKNOWN);
        return matrix.present()
                .filter(label -> matrix.benign() >= 0
                        && label != matrix.benign()
                        && !fit.trainRows().containsKey(matrix.classes().get(label)))
                .mapToObj(label -> {
                    long[] answers = matrix.counts()[label];
                    long rows = matrix.support(label);
                    String attack = matrix.classes().get(label);
                    return new UnseenScore(
                            fit,
                            attack,
                            rows,
                            (rows - answers[matrix.benign()]) / (double) rows,
                            fit.test().scorecard().detection().getOrDefault(attack, UNSCORED),
                            unknown < 0 ? 0 : answers[unknown] / (double) rows,
                            matrix.classes()
                                    .get(Indices.sortedBy(answers.length, answer -> (double) -answers[answer])[0]));
                });
    }
}

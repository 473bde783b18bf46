package org.sluice.core.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Schema;
import org.sluice.core.learn.Probabilities;

class ScoreTallyTest {
    private static final List<String> CLASSES = List.of("benign", "dos", "scan", "unseen");
    private static final List<String> KNOWN = CLASSES.subList(0, 3);
    private static final int ROWS = 3000;

    private final int[] truth = IntStream.range(0, ROWS)
            .map(row -> row % 10 == 0 ? 1 : row % 37 == 1 ? 2 : row % 101 == 2 ? 3 : 0)
            .toArray();
    private final Dataset rows = Dataset.of(new Schema(List.of(), CLASSES, "benign", Map.of()), new float[0][], truth);

    /** Coarse probabilities, so that many tie. */
    private ScoreTally tally(int[] kept, int chunk) {
        Dataset test = rows.select(kept);
        ScoreTally tally = new ScoreTally(test, KNOWN, Set.copyOf(KNOWN), true);
        for (int from = 0; from < kept.length; from += chunk) {
            int count = Math.min(chunk, kept.length - from);
            float[] shares = new float[3 * count];
            float[] scores = new float[count];
            for (int i = 0; i < count; i++) {
                long row = kept[from + i];
                float[] votes = new float[3];
                for (int label = 0; label < 3; label++) {
                    votes[label] = (row * (7919 + 104_729L * label) + label * row * row) % 97
                            + 1
                            + (label == Math.min(truth[(int) row], 2) ? 70 : 0);
                }
                for (int label = 0; label < 3; label++) {
                    shares[3 * i + label] = votes[label] / (votes[0] + votes[1] + votes[2]);
                }
                scores[i] = -shares[3 * i];
            }
            tally.add(test.slice(from, from + count), new Probabilities(KNOWN, shares).mostProbable(), shares, scores);
        }
        return tally;
    }

    private static double score(ScoreTally tally, Metric metric) {
        return tally.scorecard().of(metric, tally.rows(), tally.flows());
    }

    /** From roc_auc_score, average_precision_score, matthews_corrcoef and roc_curve; the calibration error from NumPy. */
    @Test
    void agreesWithScikitLearnInAnyChunks() {
        for (int chunk : new int[] {ROWS, 7}) {
            ScoreTally tally = tally(Indices.range(0, ROWS), chunk);
            assertThat(Stream.of(
                                    "roc_auc",
                                    "average_precision",
                                    "mcc",
                                    "detection_at_1pct",
                                    "detection_at_01pct",
                                    "calibration_error",
                                    "unseen_at_1pct")
                            .mapToDouble(name -> score(tally, Metric.named(name)))
                            .toArray())
                    .containsExactly(
                            new double[] {
                                0.986347115,
                                0.626389393,
                                0.725427336,
                                0.760979441,
                                0.760979441,
                                0.352064651,
                                0.692307692
                            },
                            within(1e-8));
        }
    }

    @Test
    void aReplicateIsTheScoreOfTheRowsOutsideItsPart() {
        int[] seen = new int[CLASSES.size()];
        int[] outside = IntStream.range(0, ROWS)
                .filter(row -> Math.floorMod(Seeds.derive(truth[row], seen[truth[row]]++), Scorecard.PARTS) != 4)
                .toArray();
        Scorecard all = tally(Indices.range(0, ROWS), ROWS).scorecard();
        ScoreTally rest = tally(outside, ROWS);
        for (Metric metric : Metric.all(0.01)) {
            assertThat(all.replicates(metric)[4]).as(metric.toString()).isCloseTo(score(rest, metric), within(1e-9));
        }
    }

    @Test
    void precisionFallsWithTheBaseRate() {
        assertThat(Metric.precisionAt(0.001).of(ConfusionMatrix.ofRates(0.01, 0.1)))
                .isCloseTo(0.0009 / (0.0009 + 0.00999), within(1e-12));
        assertThatThrownBy(() -> Metric.named("precision_at_base_rate")).hasMessageContaining("--base-rate");
    }
}

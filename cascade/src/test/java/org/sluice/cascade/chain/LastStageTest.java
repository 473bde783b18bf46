package org.sluice.cascade.chain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sluice.cascade.Problems;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Schema;
import org.sluice.core.device.Device;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Probabilities;

class LastStageTest {
    private static final Learner CASCADE = Learner.named("cascade");

    /** Benign rows are low in every feature. The known attack is a little high in all, so any one feature tells it. */
    private static Dataset flows(int rows, long seed, int attackFrom, int attackTo) {
        Dataset uniform = Problems.of(rows, 40, 2, seed, x -> 0);
        float[][] columns = uniform.columns();
        int[] labels = IntStream.range(0, rows).map(row -> row % 4 == 0 ? 1 : 0).toArray();
        for (int feature = 0; feature < columns.length; feature++) {
            for (int row = 0; row < rows; row++) {
                boolean high = labels[row] == 1 && feature >= attackFrom && feature < attackTo;
                columns[feature][row] = 0.4f * columns[feature][row] + (high ? 0.6f : 0);
            }
        }
        return Dataset.of(uniform.schema(), columns, labels);
    }

    /** The share of the attack rows that score above all but 1% of the benign ones. */
    private static double detection(Learner learner, Dataset test) {
        Probabilities answers = learner.fit(flows(4000, 1, 0, 40), 1).probabilities(test);
        int[][] byClass = test.rowsByClass();
        double threshold = Arrays.stream(byClass[0])
                .mapToDouble(row -> answers.get(row, 1))
                .sorted()
                .toArray()[byClass[0].length * 99 / 100];
        return Arrays.stream(byClass[1])
                        .filter(row -> answers.get(row, 1) > threshold)
                        .count()
                / (double) byClass[1].length;
    }

    @Test
    void catchesAnAttackThatSharesOnlyAFewSignsWithTheKnownOne() {
        Dataset unseen = flows(4000, 2, 36, 40);
        assertThat(detection(CASCADE, unseen)).isGreaterThan(0.9);
        assertThat(detection(CASCADE.with("last_members", 0), unseen)).isLessThan(0.8);
    }

    @Test
    void isLeftOutWithoutABenignClass() {
        Dataset rows = Problems.withRareCorner(1000, 1);
        Dataset attacksOnly = rows.withSchema(Schema.of(rows.features(), rows.classes()));
        assertThat(CASCADE.fit(attacksOnly, 1).classifier().stages()).hasSize(2);
    }

    @Test
    void progressCountsEveryNetwork() {
        AtomicLong left = new AtomicLong(-1);
        Monitor counter = new Monitor() {
            @Override
            public void note(String message) {}

            @Override
            public Task task(String title, long total) {
                assertThat(total).isEqualTo(2 * 5 + 10);
                left.set(total);
                return steps -> left.addAndGet(-steps);
            }
        };
        CASCADE.fit(Problems.withRareCorner(1000, 1), new FitContext(1, Device.CPU, counter));
        assertThat(left).hasValue(0);
    }

    @Test
    void screeningHardlyChangesAnAnswer() {
        Dataset train = Problems.withRareCorner(6000, 1);
        Dataset test = Problems.withRareCorner(5000, 2);
        int[] screened = CASCADE.fit(train, 1).probabilities(test).mostProbable();
        int[] exact =
                CASCADE.with("screen", 0).fit(train, 1).probabilities(test).mostProbable();
        assertThat(Indices.where(exact.length, row -> screened[row] != exact[row]))
                .hasSizeLessThan(5);
    }
}

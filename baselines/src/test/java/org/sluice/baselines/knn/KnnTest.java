package org.sluice.baselines.knn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sluice.baselines.Samples;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;

class KnnTest {
    @Test
    void theCapKeepsRareClassesWholeAndSaysSo() {
        int[] labels =
                IntStream.range(0, 1000).map(row -> row < 10 ? 2 : row % 2).toArray();
        Dataset train = Samples.of(Samples.noisy(1000, 5, 3, 1).columns(), labels);
        List<String> notes = new ArrayList<>();
        Model model = Learner.named("knn")
                .with("max_rows", 100)
                .with("k", 1)
                .fit(train, new FitContext(1, Device.CPU, notes::add));
        assertThat(model.probabilities(train.slice(0, 10)).mostProbable()).containsOnly(2);
        assertThat(notes)
                .singleElement()
                .asString()
                .startsWith("knn keeps 100 of 1,000 training rows, at most 45 of each");
    }

    @Test
    void neighboursEqualToTheQueryOutvoteAllOthers() {
        Dataset train = Samples.of(new float[][] {{0, 0, 0.001f, 0.002f}}, 0, 1, 2, 2);
        Model model =
                Learner.named("knn").with("k", 4).with("weights", "distance").fit(train, 1);
        assertThat(model.probabilities(train.slice(0, 1)).values()).containsExactly(0.5f, 0.5f, 0);
    }
}

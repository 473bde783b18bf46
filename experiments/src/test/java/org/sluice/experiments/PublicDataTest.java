package org.sluice.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.detect.Detector;
import org.sluice.core.learn.Learner;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.study.StudyRunner;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.Recipe;

/** The cascades' published behaviour, on the public datasets. */
class PublicDataTest {
    @Test
    void canidReachesThePapersAccuracyOnOnePercentOfKdd99(@TempDir Path out) {
        Study study = new Study();
        study.data =
                List.of(Tables.publicData("kdd99/kddcup.data_10_percent.gz").toString());
        study.keepDuplicates = true;
        study.models = List.of("canid");
        study.set.put("canid.train_fraction", "0.01");
        study.repeats = 3;
        assertThat(StudyRunner.run(study, out).mean("kddcup.data_10_percent", "canid", Metric.ACCURACY))
                .isGreaterThan(0.9936);
    }

    @Test
    void theCascadeFindsRareAttacksInUnswNb15() {
        Split split = Splitter.RANDOM.holdOut(
                Flows.read(Tables.publicData("unsw-nb15")).dataset(), 0.5, 1);
        ConfusionMatrix matrix = Detector.fit(Recipe.DEFAULT, Learner.named("cascade"), split.train(), 1)
                .evaluate(split.test());
        assertThat(Metric.BALANCED_ACCURACY.of(matrix)).isGreaterThan(0.6);
        assertThat(Metric.MACRO_F1.of(matrix)).isGreaterThan(0.51);
    }

    @Test
    void theCascadeTakesAnMlpAsItsFilter(@TempDir Path folder) throws IOException {
        Split split = Splitter.RANDOM.holdOut(
                Flows.read(Tables.flows(folder.resolve("flows.csv"), 2000, 1)).dataset(), 0.5, 1);
        Detector detector = Detector.fit(
                Recipe.DEFAULT, Learner.named("cascade").with("filter", "mlp").with("members", 2), split.train(), 1);
        detector.save(folder.resolve("model.sluice"));
        assertThat(Metric.BALANCED_ACCURACY.of(detector.evaluate(split.test()))).isGreaterThan(0.9);
        assertThat(Detector.load(folder.resolve("model.sluice"))
                        .predict(split.test())
                        .labels())
                .isEqualTo(detector.predict(split.test()).labels());
    }
}

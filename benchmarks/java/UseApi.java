package org.sluice.benchmarks;

import java.nio.file.Path;
import org.sluice.core.Parallel;
import org.sluice.core.detect.Detector;
import org.sluice.core.learn.Learner;
import org.sluice.core.metrics.Metric;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.Recipe;

/** The manual's first Java program. Prints the balanced accuracy. Arguments: {@code FLOWS MODEL_FILE THREADS}. */
public final class UseApi {
    private UseApi() {}

    public static void main(String[] args) {
        double score = Parallel.withThreads(Integer.parseInt(args[2]), () -> {
            Split split = Splitter.RANDOM.holdOut(Flows.read(Path.of(args[0])).dataset(), 0.5, 1);
            Detector.fit(Recipe.DEFAULT, Learner.named("cascade"), split.train(), 1)
                    .save(Path.of(args[1]));
            return Metric.BALANCED_ACCURACY.of(Detector.load(Path.of(args[1])).evaluate(split.test()));
        });
        System.out.println(score);
    }
}

package org.sluice.experiments.device;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;
import org.sluice.core.device.Device;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.metrics.Metric;
import org.sluice.core.metrics.Tally;

/** Proves that a learner works on a device, on two classes that any model can tell apart. */
public final class TinyFit {
    private static final int ROWS = 400;
    private static final double ENOUGH_ACCURACY = 0.9;

    private TinyFit() {}

    /** Returns the device that the fit really used, or throws. */
    public static Device prove(Learner learner, Device device) {
        Model model = learner.fit(rows(1), new FitContext(1, device, Monitor.SILENT));
        Dataset test = rows(2);
        double accuracy = Metric.ACCURACY.of(new Tally(test.schema(), model.classes())
                .add(test.labels(), model.probabilities(test).mostProbable(), row -> 1)
                .matrix());
        if (accuracy < ENOUGH_ACCURACY) {
            throw new IllegalStateException("its accuracy on an easy problem was only " + accuracy);
        }
        return model.classifier().device();
    }

    private static Dataset rows(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] labels = IntStream.range(0, ROWS).map(row -> row % 2).toArray();
        float[][] columns = new float[2][ROWS];
        for (float[] column : columns) {
            for (int row = 0; row < ROWS; row++) {
                column[row] = (float) (0.6 * labels[row] + random.nextDouble(0.4));
            }
        }
        Schema schema = new Schema(
                List.of(Feature.number("x"), Feature.number("y")),
                List.of("benign", Schema.UNKNOWN),
                "benign",
                Map.of());
        return Dataset.of(schema, columns, labels);
    }
}

package org.sluice.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.metrics.Metric;
import org.sluice.core.metrics.Tally;

/**
 * Fits and predicts each split in turn, and prints a line for each: both times, the balanced accuracy, and the peak
 * memory so far. Arguments: {@code MODEL NAME=VALUE,... THREADS TEST_ROWS SPLIT...}
 */
public final class TimeLearner {
    private static final long REPEAT_NANOS = 150_000_000;

    private TimeLearner() {}

    public static void main(String[] args) throws IOException {
        Learner learner = Learner.named(args[0]);
        for (String setting : args[1].split(",", -1)) {
            learner = learner.with(setting.split("=", 2)[0], setting.split("=", 2)[1]);
        }
        learner.start(Device.CPU);
        for (int i = 4; i < args.length; i++) {
            String split = args[i];

            Dataset train = RowFile.read(Path.of(split + ".train"), Integer.MAX_VALUE);
            Dataset test = RowFile.read(Path.of(split + ".test"), Integer.parseInt(args[3]));
            time(learner, train, test, Integer.parseInt(args[2]), i > 4);
        }
    }

    private static void time(Learner learner, Dataset train, Dataset test, int threads, boolean warm)
            throws IOException {
        long start = System.nanoTime();
        Model model = Parallel.withThreads(threads, () -> learner.fit(train, 1));
        long fitted = System.nanoTime();
        // A new view each time, since a dataset remembers that its values were checked.
        Supplier<int[]> predict = () -> model.probabilities(test.heldOut()).mostProbable();
        int[] predicted = Parallel.withThreads(threads, predict);
        double predicting = (System.nanoTime() - fitted) / 1e9;
        long peak = peakKilobytes();
        // One short prediction is mostly noise, so warm ones are repeated and the fastest counts.
        while (warm && System.nanoTime() - fitted < REPEAT_NANOS) {
            long again = System.nanoTime();
            Parallel.withThreads(threads, predict);
            predicting = Math.min(predicting, (System.nanoTime() - again) / 1e9);
        }
        Tally tally = new Tally(test.schema(), model.classes()).add(test.labels(), predicted, row -> 1);
        double score = Metric.BALANCED_ACCURACY.of(tally.matrix());
        System.out.printf(Locale.ROOT, "%f %f %f %d%n", (fitted - start) / 1e9, predicting, score, peak);
    }

    private static long peakKilobytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}

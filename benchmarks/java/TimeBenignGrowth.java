package org.sluice.benchmarks;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.Recipe;

/**
 * Fits the cascade on the same attacks and more and more benign rows, with no cap in the preparation. Prints the benign
 * rows and the median seconds of three fits. Arguments: {@code FLOWS THREADS ATTACK_ROWS BENIGN_ROWS...}
 */
public final class TimeBenignGrowth {
    private TimeBenignGrowth() {}

    public static void main(String[] args) {
        Dataset flows = Flows.read(Path.of(args[0])).dataset();
        int benign = flows.schema().benignLabel();
        int[] labels = flows.labels();
        int[] attacks = IntStream.range(0, labels.length)
                .filter(row -> labels[row] != benign)
                .limit(Long.parseLong(args[2]))
                .toArray();
        for (String count : Arrays.asList(args).subList(3, args.length)) {
            IntStream benignRows = IntStream.range(0, labels.length)
                    .filter(row -> labels[row] == benign)
                    .limit(Long.parseLong(count));
            Dataset train = Recipe.DEFAULT
                    .with(Map.of("max_class_rows", "0"))
                    .fit(
                            flows.select(IntStream.concat(Arrays.stream(attacks), benignRows)
                                    .sorted()
                                    .toArray()),
                            FitContext.of(1))
                    .trainingRows(CategoryEncoding.ONE_HOT);
            train.requireFinite();
            double[] seconds = IntStream.range(0, 3)
                    .mapToDouble(seed -> fitSeconds(train, seed, Integer.parseInt(args[1])))
                    .sorted()
                    .toArray();
            System.out.printf(Locale.ROOT, "%d %f%n", train.rows() - attacks.length, seconds[1]);
        }
    }

    private static double fitSeconds(Dataset train, int seed, int threads) {
        long start = System.nanoTime();
        Parallel.withThreads(threads, () -> Learner.named("cascade").fit(train, seed));
        return (System.nanoTime() - start) / 1e9;
    }
}

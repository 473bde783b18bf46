package org.sluice.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Indices;
import org.sluice.pipelines.sample.Smote;
import org.sluice.pipelines.select.Selector;
import org.sluice.pipelines.select.VifElimination;
import org.sluice.pipelines.transform.QuantileTransform;

/**
 * Runs one preparation step several times, and prints a line for each: the seconds, then the result's rows, columns and
 * mean. Arguments: {@code STEP SIZE ROW_FILE THREADS RUNS}, as for peers/time_step.py.
 */
public final class TimeStep {
    private static final int CATEGORIES = 3;
    private static final int MOST_LEVELS = 3;

    private TimeStep() {}

    public static void main(String[] args) throws IOException {
        int size = Integer.parseInt(args[1]);
        Dataset all = RowFile.read(Path.of(args[2]), Integer.MAX_VALUE);
        Selector leading = rows -> Indices.range(0, size);
        Dataset rows = switch (args[0]) {
            case "smote_nc" -> withCategories(all);
            case "vif" -> leading.apply(all);
            default -> all;
        };
        UnaryOperator<Dataset> step = switch (args[0]) {
            case "quantiles" -> data -> QuantileTransform.fit(data, size).apply(data);
            case "vif" -> new VifElimination(5)::apply;
            default -> data -> new Smote(size, 5).resample(data, 1);
        };
        for (int run = 0; run < Integer.parseInt(args[4]); run++) {
            long start = System.nanoTime();
            Dataset result = Parallel.withThreads(Integer.parseInt(args[3]), () -> step.apply(rows));
            double seconds = (System.nanoTime() - start) / 1e9;
            double mean = Arrays.stream(result.columns())
                    .mapToDouble(TimeStep::mean)
                    .average()
                    .orElseThrow();
            System.out.printf(Locale.ROOT, "%f %d %d %f%n", seconds, result.rows(), result.width(), mean);
        }
    }

    /** The first columns that hold only 0, 1 and 2, which are counts of flags, become categories. */
    private static Dataset withCategories(Dataset rows) {
        List<Feature> features = new ArrayList<>(rows.features());
        IntStream.range(0, rows.width())
                .filter(j -> IntStream.range(0, rows.rows())
                        .allMatch(row -> rows.value(row, j) >= 0 && rows.value(row, j) < MOST_LEVELS))
                .limit(CATEGORIES)
                .forEach(j -> features.set(j, new Feature("x" + j, List.of("0", "1", "2"))));
        return rows.withColumns(features, rows.columns());
    }

    private static double mean(float[] values) {
        return IntStream.range(0, values.length)
                .mapToDouble(row -> values[row])
                .average()
                .orElseThrow();
    }
}

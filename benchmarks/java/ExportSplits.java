package org.sluice.benchmarks;

import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import org.sluice.core.Names;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.core.prepare.Prepared;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.Recipe;

/**
 * Writes prepared, stratified halves as {@link RowFile}s named {@code ENCODING-SPLIT.train} and {@code .test}.
 * Arguments: {@code DATA FOLDER SPLITS FEATURES TRAINING_ROWS}, where 0 features or rows keeps all.
 */
public final class ExportSplits {
    private ExportSplits() {}

    public static void main(String[] args) {
        Dataset flows = Flows.read(Path.of(args[0])).dataset();
        Recipe recipe = Recipe.DEFAULT.with(Map.of("features", args[3], "max_class_rows", "0"));
        int trainingRows = Integer.parseInt(args[4]);
        for (int seed = 0; seed < Integer.parseInt(args[2]); seed++) {
            Split split = Splitter.RANDOM.holdOut(flows, 0.5, seed);
            Dataset train =
                    trainingRows == 0 ? split.train() : shuffled(split.train()).slice(0, trainingRows);
            Prepared prepared = recipe.fit(train, FitContext.of(seed));
            for (CategoryEncoding encoding : CategoryEncoding.values()) {
                String name = Names.of(encoding) + "-" + seed;
                RowFile.write(Path.of(args[1], name + ".train"), prepared.trainingRows(encoding));
                // Shuffled, so that its first rows are a fair sample.
                RowFile.write(
                        Path.of(args[1], name + ".test"),
                        prepared.transformer(encoding).apply(shuffled(split.test())));
            }
        }
    }

    private static Dataset shuffled(Dataset rows) {
        int[] order = Indices.range(0, rows.rows());
        Seeds.shuffleFront(order, order.length, new SplittableRandom(1));
        return rows.select(order);
    }
}

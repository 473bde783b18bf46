package org.sluice.benchmarks;

import java.nio.file.Path;
import java.util.Map;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.FitContext;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.Recipe;

/** Writes a file's distinct rows, filled but not scaled, for both sides to read. Arguments: {@code FLOWS ROW_FILE}. */
public final class ExportRows {
    private ExportRows() {}

    public static void main(String[] args) {
        Recipe clean = Recipe.DEFAULT.with(Map.of("max_class_rows", "0", "scaling", "none"));
        RowFile.write(
                Path.of(args[1]),
                clean.fit(Flows.read(Path.of(args[0])).dataset(), FitContext.of(1))
                        .trainingRows(CategoryEncoding.CODES));
    }
}

package org.sluice.pipelines.transform;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;

/** One feature's values in some rows. */
record Column(Feature feature, float[] values) {
    String name() {
        return feature.name();
    }

    /** Each column through {@code step}, side by side. */
    static Dataset mapAll(Dataset rows, int width, IntFunction<List<Column>> step) {
        List<Column> columns = new ArrayList<>(width);
        Parallel.map(width, step).forEach(columns::addAll);
        return rows.withColumns(
                columns.stream().map(Column::feature).toList(),
                columns.stream().map(Column::values).toArray(float[][]::new));
    }
}

package org.sluice.pipelines.select;

import java.util.Arrays;
import org.sluice.core.data.Dataset;

/** Chooses features from finite training rows. Refuses held-out rows. */
public interface Selector {
    /** The features to keep, ascending. */
    int[] select(Dataset train);

    /** The rows with the chosen features alone. */
    default Dataset apply(Dataset train) {
        int[] kept = select(train);
        return train.withColumns(
                Arrays.stream(kept).mapToObj(train.features()::get).toList(),
                Arrays.stream(kept).mapToObj(train::column).toArray(float[][]::new));
    }
}

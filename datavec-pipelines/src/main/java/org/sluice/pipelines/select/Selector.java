package org.sluice.pipelines.select;

import java.util.Arrays;
import org.sluice.core.data.Dataset;

/** Chooses features from finite training rows. Refuses held-out rows. */
public interface Selector {
    /**
     * {@return the indices of the features to keep, ascending}
     * @param train the training rows
     */
    int[] select(Dataset train);

    /**
     * {@return the rows with the chosen features alone}
     * @param train the training rows
     */
    default Dataset apply(Dataset train) {
        int[] kept = select(train);
        return train.withColumns(
                Arrays.stream(kept).mapToObj(train.features()::get).toList(),
                Arrays.stream(kept).mapToObj(train::column).toArray(float[][]::new));
    }
}

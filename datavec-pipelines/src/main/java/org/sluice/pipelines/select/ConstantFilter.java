package org.sluice.pipelines.select;

import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;

/** Drops features with one value. If all are such, it keeps the first, so that learners have something to hold. */
public record ConstantFilter() implements Selector {
    @Override
    public int[] select(Dataset train) {
        train.requireTrainable();
        int[] varying = Indices.where(train.width(), j -> !isConstant(train.column(j)));
        return varying.length > 0 ? varying : Indices.range(0, Math.min(1, train.width()));
    }

    /**
     * {@return whether a column has one value} Missing values count as equal to each other.
     * @param values the column
     */
    public static boolean isConstant(float[] values) {
        for (float value : values) {
            if (Float.compare(value + 0f, values[0] + 0f) != 0) {
                return false;
            }
        }
        return true;
    }
}

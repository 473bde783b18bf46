package org.sluice.baselines.tree;

import java.util.List;
import org.sluice.core.data.Dataset;

/** Training rows, coded once for all the trees of a fit. */
record TreeData(float[][] columns, List<Keys> keys, int[] labels, int classes) {
    static TreeData of(Dataset train) {
        float[][] columns = train.columns();
        return new TreeData(
                columns, RankKeys.of(columns), train.labels(), train.classes().size());
    }

    int rows() {
        return labels.length;
    }

    int width() {
        return columns.length;
    }
}

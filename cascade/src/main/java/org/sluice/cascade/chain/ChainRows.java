package org.sluice.cascade.chain;

import org.sluice.cascade.filter.Filter;
import org.sluice.cascade.filter.TiledRows;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;

/** Respaced rows on their way through a chain, and the means to run a filter on them. */
interface ChainRows {
    Dataset inputs();

    float[] outputs(Filter filter);

    /** On these of the rows only. */
    float[] outputs(Filter filter, int[] rows);

    /** On the processor. */
    record Tiled(Dataset inputs, TiledRows all) implements ChainRows {
        Tiled(Dataset inputs) {
            this(inputs, new TiledRows(inputs, Indices.range(0, inputs.rows())));
        }

        @Override
        public float[] outputs(Filter filter) {
            return filter.outputs(all);
        }

        @Override
        public float[] outputs(Filter filter, int[] rows) {
            return rows.length == all.size() ? outputs(filter) : filter.outputs(new TiledRows(inputs, rows));
        }
    }
}

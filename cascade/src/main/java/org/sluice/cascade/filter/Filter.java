package org.sluice.cascade.filter;

import org.sluice.core.learn.ModelOutput;

/** Tells one class from the others. Immutable. */
public interface Filter {
    /**
     * {@return an output for each row: positive for the filter's class, and further from 0 the surer it is}
     * @param rows the rows of {@link FilterCascade#filterInputs}, tiled
     */
    float[] outputs(TiledRows rows);

    /**
     * Writes the filter into its cascade's model file.
     *
     * @param out the model file being written
     */
    void write(ModelOutput out);
}

package org.sluice.core.prepare;

import java.util.List;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;

/** Fitted transforms. They change features, and never add, drop or reorder rows. Immutable and thread-safe. */
public interface Transformer {
    /** {@return the columns that it needs} Categories list only the values seen in training. */
    List<Feature> inputs();

    /**
     * Prepares rows. It matches columns by name and category values by text.
     *
     * @param raw rows as they were read
     * @return the same rows, dense and finite
     * @throws org.sluice.core.InputException naming the inputs that the rows lack
     */
    Dataset apply(Dataset raw);

    /** {@return the form that a model file keeps} */
    String toJson();

    /** Reads {@link #toJson()}. Found through {@link java.util.ServiceLoader}. */
    interface Reader {
        /**
         * {@return a transformer that gives the same rows as the saved one}
         * @param json what {@link Transformer#toJson()} gave
         */
        Transformer fromJson(String json);
    }
}

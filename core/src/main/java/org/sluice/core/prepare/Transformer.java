package org.sluice.core.prepare;

import java.util.List;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;

/** Fitted transforms. They change features, and never add, drop or reorder rows. Immutable and thread-safe. */
public interface Transformer {
    /** The columns that it needs. Categories list only the values seen in training. */
    List<Feature> inputs();

    /**
     * Matches columns by name and category values by text, and returns dense, finite rows.
     *
     * @throws org.sluice.core.InputException naming the inputs that the rows lack
     */
    Dataset apply(Dataset raw);

    /** The form that a model file keeps. */
    String toJson();

    /** Reads {@link #toJson()}. Found through {@link java.util.ServiceLoader}. */
    interface Reader {
        Transformer fromJson(String json);
    }
}

package org.sluice.cascade.filter;

import java.util.List;
import org.sluice.core.data.Dataset;

/** What the classifiers of {@code canid} and {@code cascade} offer beyond predicting. */
public interface FilterCascade {
    /** The filter of each of {@link org.sluice.core.learn.Classifier#stages()}. */
    List<Filter> filters();

    /** Prepared rows as the filters see them. */
    default Dataset filterInputs(Dataset prepared) {
        return prepared;
    }
}

package org.sluice.cascade.filter;

import java.util.List;
import org.sluice.core.data.Dataset;

/** What the classifiers of {@code canid} and {@code cascade} offer beyond predicting. */
public interface FilterCascade {
    /** {@return the filter of each of {@link org.sluice.core.learn.Classifier#stages()}} */
    List<Filter> filters();

    /**
     * {@return prepared rows as the filters see them}
     * @param prepared the output of the detector's transformer
     */
    default Dataset filterInputs(Dataset prepared) {
        return prepared;
    }
}

package org.sluice.core.prepare;

import java.util.Map;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.FitContext;
import org.sluice.core.param.Settings;

/** An immutable recipe that cleans, scales, selects and resamples. Options call its settings {@value #NAME}. */
public interface Preparation {
    /** What stands before its parameters in {@code --set} and {@code --space}. */
    String NAME = Settings.PREPARATION;

    /** {@return all that shapes it, which a study records and can search} */
    Settings settings();

    /**
     * {@return this preparation with some settings changed}
     * @param changes new values as text, by parameter name
     */
    Preparation with(Map<String, String> changes);

    /**
     * Estimates everything from these rows alone. Refuses held-out rows.
     *
     * @param train raw training rows
     * @param context the seed, device and monitor of the fit
     * @return the prepared rows, and the transformer for others
     */
    Prepared fit(Dataset train, FitContext context);
}

package org.sluice.pipelines.columns;

import org.sluice.core.InputException;

/** No column of a table looks like a label, or has the name that was given for it. */
public final class NoLabelException extends InputException {
    private final boolean knownLayout;

    public NoLabelException(String message, boolean knownLayout) {
        super(message);
        this.knownLayout = knownLayout;
    }

    /** Whether a profile knows the table's columns, so that no label hides among them. */
    public boolean isKnownLayout() {
        return knownLayout;
    }
}

package org.sluice.pipelines;

/** How finely a study tells attacks apart. */
public enum ClassLevel {
    /** The classes as labelled. */
    FINE,
    /** The profile's attack families. */
    FAMILY,
    /** The benign class against {@code attack}. */
    BINARY
}

package org.sluice.baselines.fused;

/** What a network learns to give for a row. */
public enum Target {
    /** Its class, by softmax and weighted cross-entropy. */
    CLASS,
    /** Its own features, by a linear output and the mean squared error. All rows weigh the same. */
    FEATURES
}

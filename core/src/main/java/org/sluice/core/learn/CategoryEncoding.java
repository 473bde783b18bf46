package org.sluice.core.learn;

/** How a learner wants its categories. */
public enum CategoryEncoding {
    /** One column of codes 0, 1, ... for each category. */
    CODES,
    /** A 0/1 column for each value. */
    ONE_HOT
}

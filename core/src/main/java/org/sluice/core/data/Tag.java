package org.sluice.core.data;

/** A whole number that a row may carry beside its features. No learner uses one as an input. */
public enum Tag {
    /** How many flows were merged into this row. Absent means one each. */
    COPIES,
    /** Equal for rows with equal features, which a split keeps together. Small and not negative. */
    TWIN,
    /** Grows with the flow's time. */
    TIME,
    /** The index of the file that the row was first seen in. */
    FILE,
    /** The code of the row's value in the column that {@code --split group:COLUMN} names. Small and not negative. */
    GROUP,
    /** On test rows from files of their own: 1 where the same features occur in the training files, else 0. */
    IN_TRAINING
}

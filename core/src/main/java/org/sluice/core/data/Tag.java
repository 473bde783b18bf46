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
    IN_TRAINING,
    /**
     * The line of its {@link #FILE} on which the row was first seen to start, from 1; in Parquet, its row there. Stops
     * counting at {@link Integer#MAX_VALUE}.
     */
    LINE,
    /** The row's number in its dataset, from 1, with test files' rows after the training files'. In rows to predict, it counts the files' records, empty ones too. */
    ROW,
    /** With {@link #MICROSECOND}, the flow's real time. {@link Times} reads both. */
    MINUTE,
    /** The part of the flow's real time that is finer than its {@link #MINUTE}. */
    MICROSECOND,
    /** Equal for the copies of one row, while they are apart. Small and not negative. {@link Duplicates} merges them. */
    DISTINCT
}

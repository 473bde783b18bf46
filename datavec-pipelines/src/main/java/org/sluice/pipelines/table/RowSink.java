package org.sluice.pipelines.table;

/** Takes a table's cells, row by row. A cell's fault is held back until its row proves to be a real one. */
public interface RowSink {
    enum Need {
        NOTHING,
        /** The value alone, so that text may be given as a number. */
        NUMBER,
        TEXT,
        /** Text, and also the cell as it is {@link #written}, where that differs. */
        WRITTEN
    }

    /** A cell without its padding. The characters are valid during the call only. */
    void text(int column, char[] chars, int from, int to);

    void number(int column, double value);

    /** Follows a cell that the format decoded or rounded, with the text that the file has for it. */
    default void written(int column, char[] chars, int from, int to) {}

    /** What is needed of a column's cells. A format may always give more. */
    default Need need(int column) {
        return Need.TEXT;
    }

    /** Accepts the cells given since the last row, or throws a {@link RowProblem}. */
    void endRow(long line);

    /** Forgets the cells given since the last row. */
    void forgetRow();

    /** Forgets them, since they were the header. */
    default void endHeader() {
        forgetRow();
    }

    /** Forgets them, and counts the line. */
    void skipRow(Skip kind);
}

package org.sluice.pipelines.table;

/** Takes a table's cells, row by row. A cell's fault is held back until its row proves to be a real one. */
public interface RowSink {
    /** How much of a column's cells the sink uses. */
    enum Need {
        /** The cells may be left out. */
        NOTHING,
        /** The value alone, so that text may be given as a number. */
        NUMBER,
        /** The cell's text. */
        TEXT,
        /** Text, and also the cell as it is {@link #written}, where that differs. */
        WRITTEN
    }

    /**
     * Takes a cell as text, without its padding.
     *
     * @param column the column's index, from 0
     * @param chars holds the text, and is valid during the call only
     * @param from the index of its first character
     * @param to the index after its last
     */
    void text(int column, char[] chars, int from, int to);

    /**
     * Takes a cell that the file holds as a number.
     *
     * @param column the column's index, from 0
     * @param value NaN if it is missing
     */
    void number(int column, double value);

    /**
     * Follows a cell that the format decoded or rounded, with the text that the file has for it.
     *
     * @param column the column's index, from 0
     * @param chars holds the text, and is valid during the call only
     * @param from the index of its first character
     * @param to the index after its last
     */
    default void written(int column, char[] chars, int from, int to) {}

    /**
     * {@return what is needed of a column's cells} A format may always give more.
     * @param column the column's index, from 0
     */
    default Need need(int column) {
        return Need.TEXT;
    }

    /**
     * Accepts the cells given since the last row, or throws a {@link RowProblem}.
     *
     * @param line the line on which the row starts, counted from 1 within its part
     */
    void endRow(long line);

    /** Forgets the cells given since the last row. */
    void forgetRow();

    /** Forgets them, since they were the header. */
    default void endHeader() {
        forgetRow();
    }

    /**
     * Forgets the cells given since the last row, and counts the line.
     *
     * @param kind why the line holds no flow
     */
    void skipRow(Skip kind);
}

package org.sluice.pipelines.table;

/** A fault in a row. A part is parsed before its place in the file is known, so the line counts from its start. */
public final class RowProblem extends RuntimeException {
    private final long line;
    private final int column;

    /** {@code column} is the cell's index, or -1 for the whole row. */
    public RowProblem(long line, int column, String message) {
        super(message);
        this.line = line;
        this.column = column;
    }

    public long line() {
        return line;
    }

    public int column() {
        return column;
    }
}

package org.sluice.pipelines.read;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.sluice.pipelines.table.Numbers;
import org.sluice.pipelines.table.RowSink;
import org.sluice.pipelines.table.Skip;

/** Keeps the text of some columns for each row, and passes every cell on. */
final class CarriedCells implements RowSink {
    private final RowSink sink;
    private final int[] columns;
    private final boolean[] isCarried;
    private final String[] cells;
    private final List<String[]> rows;

    /** Adds to {@code rows}, for each row that the sink accepts, its cells in these columns. */
    CarriedCells(RowSink sink, int width, int[] columns, List<String[]> rows) {
        this.sink = sink;
        this.columns = columns;
        this.rows = rows;
        cells = new String[width];
        isCarried = new boolean[width];
        Arrays.stream(columns).forEach(column -> isCarried[column] = true);
    }

    @Override
    public void text(int column, char[] chars, int from, int to) {
        written(column, chars, from, to);
        sink.text(column, chars, from, to);
    }

    @Override
    public void number(int column, double value) {
        if (isCarried[column]) {
            cells[column] = Numbers.toText(value);
        }
        sink.number(column, value);
    }

    @Override
    public void written(int column, char[] chars, int from, int to) {
        if (isCarried[column]) {
            cells[column] = new String(chars, from, to - from);
        }
    }

    @Override
    public Need need(int column) {
        return isCarried[column] ? Need.WRITTEN : sink.need(column);
    }

    @Override
    public void endRow(long line) {
        sink.endRow(line);
        String[] row = new String[columns.length];
        for (int i = 0; i < row.length; i++) {
            row[i] = Objects.requireNonNullElse(cells[columns[i]], "");
        }
        rows.add(row);
    }

    @Override
    public void forgetRow() {
        sink.forgetRow();
    }

    @Override
    public void endHeader() {
        sink.endHeader();
    }

    @Override
    public void skipRow(Skip kind) {
        sink.skipRow(kind);
    }
}

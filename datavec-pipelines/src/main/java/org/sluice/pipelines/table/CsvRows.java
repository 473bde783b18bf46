package org.sluice.pipelines.table;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import org.jspecify.annotations.Nullable;

/** Passes a chunk's cells from the CSV parser to a sink, and sorts out the lines that are no rows. */
final class CsvRows extends CsvCallbackHandler<Boolean> {
    private final CsvTable table;
    private final long firstLine;
    private final RowSink sink;
    private final int width;
    private long line;
    private int cells;
    /** The number of cells up to the last that is not empty. */
    private int filled;
    /** Whether every cell of this line so far is its column's name. */
    private boolean repeatsHeader;

    private boolean comment;

    CsvRows(CsvTable table, long firstLine, RowSink sink) {
        this.table = table;
        this.firstLine = firstLine;
        this.sink = sink;
        width = table.width();
    }

    long line() {
        return line;
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        cells = 0;
        filled = 0;
        repeatsHeader = !table.header().isEmpty();
        comment = false;
    }

    @Override
    protected void addField(char[] chars, int offset, int length, boolean quoted) {
        int column = cells++;
        int end = offset + length;
        if (column == 0
                || repeatsHeader
                || column >= width
                || length == 0
                || Cells.isPadding(chars[offset])
                || Cells.isPadding(chars[end - 1])) {
            addWithCare(column, chars, offset, end);
        } else {
            filled = cells;
            sink.text(column, chars, offset, end);
        }
    }

    private void addWithCare(int column, char[] chars, int offset, int end) {
        int from = offset;
        int to = end;
        while (from < to && Cells.isPadding(chars[from])) {
            from++;
        }
        while (from < to && Cells.isPadding(chars[to - 1])) {
            to--;
        }

        if (from < to) {
            filled = cells;
            comment |= column == 0 && chars[from] == '#';
        }
        if (column < width) {
            if (repeatsHeader) {
                String name = table.header().get(column);
                repeatsHeader = name.length() == to - from && name.equalsIgnoreCase(new String(chars, from, to - from));
            }
            sink.text(column, chars, from, to);
        }
    }

    @Override
    protected @Nullable Boolean buildRecord() {
        if (line == firstLine && !table.header().isEmpty()) {
            sink.forgetRow();
        } else if (filled == 0) {
            sink.skipRow(Skip.BLANK);
        } else if (line < firstLine) {
            sink.skipRow(Skip.TITLE);
        } else if (repeatsHeader && cells >= width) {
            sink.skipRow(Skip.REPEATED_HEADER);
        } else if (comment && (cells < width || 2 * filled <= width)) {
            // A spreadsheet pads a comment to full width, but a flow may start with #N/A and end in an empty cell.
            sink.skipRow(Skip.COMMENT);
        } else if (cells < width || filled > width) {
            throw new RowProblem(
                    line,
                    -1,
                    "the row has " + cells + (cells == 1 ? " cell" : " cells") + " where " + width
                            + " are expected. The file may be cut off or damaged here: mend or remove the line.");
        } else {
            sink.endRow(line);
        }
        return null;
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return cells;
    }

    @Override
    protected void setComment(char[] chars, int offset, int length) {}

    @Override
    protected void setEmpty() {}
}

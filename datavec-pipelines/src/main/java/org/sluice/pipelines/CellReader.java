package org.sluice.pipelines;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.Numbers;
import org.sluice.pipelines.table.Source;
import org.sluice.pipelines.table.SourceTable;
import org.sluice.pipelines.table.Sources;
import org.sluice.pipelines.table.TextRows;

/** Streams one table with a header as text cells. It takes every file form that flows may have, and holds nothing open. */
public final class CellReader {
    private final SourceTable table;

    private CellReader(SourceTable table) {
        this.table = table;
    }

    /**
     * Looks at a file's first lines.
     *
     * @param file a file that holds one table
     * @return a reader of that table
     */
    public static CellReader of(Path file) {
        List<Source> sources = Files.isDirectory(file) ? List.of() : Sources.in(List.of(file), Monitor.SILENT);
        if (sources.size() != 1) {
            throw new InputException(file + " is not a single table. Name one file that holds one.");
        }
        return new CellReader(SourceTable.withHeader(sources.getFirst()));
    }

    /** {@return the names as written, without padding} That of an unnamed column, such as pandas' index, is empty. */
    public List<String> header() {
        return table.header();
    }

    /**
     * Gives the consumer every row in order, on the calling thread. Lines that hold no row are skipped.
     *
     * @param consumer takes each row
     */
    public void forEachRow(Consumer<Row> consumer) {
        TextRows.read(table, (line, cells) -> {
            consumer.accept(new Row(line, cells));
            return true;
        });
    }

    /**
     * Counts the rows, and reads no further than it must.
     *
     * @param limit the count at which to stop, from 1
     * @return the number of rows, or {@code limit} if there are more
     */
    public long countRows(long limit) {
        long[] rows = {0};
        TextRows.read(table, (line, cells) -> ++rows[0] < limit);
        return rows[0];
    }

    /** One row of the table. It may be kept. */
    public final class Row {
        private final long line;
        private final List<String> cells;

        private Row(long line, List<String> cells) {
            this.line = line;
            this.cells = cells;
        }

        /** {@return the line on which the row starts, from 1; in Parquet, its row number} */
        public long line() {
            return line;
        }

        /** {@return the file and line, to start a message with} */
        public String place() {
            return table.place(line);
        }

        /** {@return a cell for each name of the header, without padding or quotes} */
        public List<String> cells() {
            return cells;
        }

        /**
         * {@return the cell's value under the file's decimal mark, or NaN for a missing one} Anything else is refused.
         * @param column the column's index, from 0
         */
        public double number(int column) {
            String cell = cells.get(column);
            try {
                return Numbers.parse(cell.toCharArray(), 0, cell.length(), table.decimalMark());
            } catch (NumberFormatException e) {
                throw new InputException(
                        place() + ", column " + (column + 1) + " (" + Cells.shown(header().get(column)) + "): "
                                + Cells.shown(cell) + " " + e.getMessage() + ".",
                        e);
            }
        }
    }
}

package org.sluice.pipelines.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A table of any {@link TableFormat}, whose first rows have been looked at. */
public interface SourceTable {
    /** The rows that a table's form is judged by. */
    int HEAD_ROWS = 500;

    /** {@return where its bytes are} */
    Source source();

    /** {@return the column names as written; empty when there is no header} */
    List<String> header();

    /** {@return the number of columns that the file itself holds, without any that its folder's name adds} */
    default int writtenWidth() {
        return width();
    }

    /** {@return the number of columns} */
    default int width() {
        return header().size();
    }

    /** {@return the first rows, each of {@link #width()} cells without padding} */
    List<List<String>> sample();

    /** {@return what stands before a fraction in its text cells} */
    default DecimalMark decimalMark() {
        return DecimalMark.POINT;
    }

    /**
     * {@return whether the file declares the column to hold names, even if they look like numbers}
     * @param column the column's index, from 0
     */
    default boolean isCategory(int column) {
        return false;
    }

    /** {@return whether its format leaves out a field that has no value, as JSON does} */
    default boolean omitsMissing() {
        return false;
    }

    /**
     * {@return this table with those of the columns that it lacks, all missing, if it {@link #omitsMissing()}}
     * Otherwise itself.
     * @param names the columns that are wanted
     */
    default SourceTable withAbsent(List<String> names) {
        return this;
    }

    /**
     * {@return how a message names the place of a row}
     * @param line the row's line, from 1
     */
    default String place(long line) {
        return source().name() + ", row " + line;
    }

    /**
     * Starts reading.
     *
     * @param progress gets shares of {@link Source#bytes()}
     * @return the rows, in parts
     * @throws IOException if the bytes cannot be read
     */
    Parts open(LongConsumer progress) throws IOException;

    /** Consecutive runs of rows. */
    interface Parts extends Closeable {
        /**
         * {@return the next part, or null after the last}
         * @throws IOException if the bytes cannot be read
         */
        @Nullable
        Part next() throws IOException;
    }

    /** Rows that any thread can parse. */
    interface Part {
        /** {@return about how many rows it holds, to make room for them} */
        int expectedRows();

        /**
         * Gives its cells to a sink, row by row. It is called once.
         *
         * @param sink takes the cells
         * @return the number of lines passed
         */
        long feed(RowSink sink);

        /** {@return whether the file stops here in the middle of a line} */
        default boolean endsAbruptly() {
            return false;
        }
    }

    /**
     * {@return a table of any installed format}
     * @param source where its bytes are
     * @param sampleRows the most rows to keep as the {@link #sample()}
     * @param mark the decimal mark; an unknown one is found out from the rows
     */
    static SourceTable of(Source source, int sampleRows, DecimalMark mark) {
        return PartitionedTable.of(TableFormats.read(source, sampleRows, false, mark));
    }

    /**
     * {@return a table that is known to have a header, however little that looks like one}
     * @param source where its bytes are
     */
    static SourceTable withHeader(Source source) {
        return TableFormats.read(source, 1, true, DecimalMark.UNKNOWN);
    }
}

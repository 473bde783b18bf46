package org.sluice.pipelines.table;

import java.io.IOException;

/**
 * A kind of file that holds a table. Formats are found through {@link java.util.ServiceLoader}, and a user's own are
 * asked before the built-in ones. They see a file after it is unpacked.
 */
public interface TableFormat {
    /**
     * {@return whether a file is of this format}
     * @param start the file and its first lines
     */
    boolean recognises(TableStart start);

    /**
     * Opens a file that it has recognised. If the file cannot be a table after all, it throws an {@link
     * org.sluice.core.InputException} that names the cause.
     *
     * @param start the file, its first lines and what is asked of it
     * @return the table, with its header and first rows
     * @throws IOException if the bytes cannot be read
     */
    SourceTable read(TableStart start) throws IOException;
}

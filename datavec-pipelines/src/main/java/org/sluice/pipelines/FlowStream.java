package org.sluice.pipelines;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.read.Chunks;
import org.sluice.pipelines.read.FlowChunk;
import org.sluice.pipelines.table.DecimalMark;

/** Any number of flows to predict, in bounded memory. */
public final class FlowStream {
    private FlowStream() {}

    /**
     * Gives the consumer every record in order, a chunk at a time, on the calling thread. The files need the columns of
     * {@code input}, a saved detector's, in any order; a label column is not looked at.
     *
     * @param filesOrFolders the files, or folders of them
     * @param input a detector's {@code input()}
     * @param monitor gets progress, and notes on anything left out or assumed
     * @param consumer takes each chunk of raw rows
     */
    public static void forEachChunk(
            List<Path> filesOrFolders, Schema input, Monitor monitor, Consumer<Dataset> consumer) {
        forEachChunk(filesOrFolders, input, DecimalMark.UNKNOWN, monitor, consumer);
    }

    /**
     * The same, for files that may not show their decimal mark.
     *
     * @param filesOrFolders the files, or folders of them
     * @param input a detector's {@code input()}
     * @param mark what stands before a fraction
     * @param monitor gets progress, and notes on anything left out or assumed
     * @param consumer takes each chunk of raw rows
     */
    public static void forEachChunk(
            List<Path> filesOrFolders, Schema input, DecimalMark mark, Monitor monitor, Consumer<Dataset> consumer) {
        try (Chunks chunks = new Chunks(filesOrFolders, input, List.of(), mark, monitor)) {
            for (FlowChunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
                consumer.accept(chunk.rows());
            }
        }
    }
}

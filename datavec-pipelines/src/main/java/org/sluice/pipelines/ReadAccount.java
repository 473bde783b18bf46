package org.sluice.pipelines;

import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.sluice.core.detect.Provenance;

/**
 * What became of every line and column that was read.
 *
 * @param profile the name of the profile that fitted, if any did
 * @param files the tables, in the order of reading
 * @param rows the flows read, duplicates included
 * @param duplicates the rows that repeat an earlier row's features and class
 * @param skippedLines the lines that held no flow, by kind
 * @param label the label column
 * @param classes each class's rows, duplicates included
 * @param features the input columns that a model gets
 * @param ignored why each column that is neither a feature nor the label was left out
 */
public record ReadAccount(
        @Nullable String profile,
        List<InputFile> files,
        long rows,
        long duplicates,
        Map<String, Long> skippedLines,
        String label,
        Map<String, Long> classes,
        List<String> features,
        Map<String, String> ignored) {
    /**
     * One table; {@link org.sluice.core.data.Tag#FILE} counts these.
     *
     * @param path for a table in a zip file, {@code FILE!ENTRY}
     * @param checksum the file's SHA-256, as {@code sha256sum} prints it
     * @param rows its flows, duplicates included
     */
    public record InputFile(String path, String checksum, long rows) {}

    /** {@return the files as a model records them} */
    public List<Provenance.DataFile> dataFiles() {
        return files.stream()
                .map(file -> new Provenance.DataFile(FilenameUtils.getName(file.path), file.checksum, file.rows))
                .toList();
    }
}

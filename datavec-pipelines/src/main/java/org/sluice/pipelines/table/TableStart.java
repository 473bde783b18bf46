package org.sluice.pipelines.table;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a format is known by, and what is asked of it.
 *
 * @param source where the table's bytes are
 * @param text the whole lines in the source's first {@link Limits#LINE_BYTES} bytes, read as UTF-8; all of those bytes
 *     if no line ends there
 * @param sampleRows the most rows to keep as the {@link SourceTable#sample()}
 * @param hasHeader whether the table is known to have a header, however little that looks like one
 * @param givenMark the decimal mark that the user named, if not {@link DecimalMark#UNKNOWN}
 */
public record TableStart(Source source, String text, int sampleRows, boolean hasHeader, DecimalMark givenMark) {
    static TableStart of(Source source, byte[] bytes, int sampleRows, boolean hasHeader, DecimalMark givenMark) {
        int end = bytes.length;
        while (bytes.length == Limits.LINE_BYTES && end > 0 && bytes[end - 1] != '\n' && bytes[end - 1] != '\r') {
            end--;
        }
        String text = new String(bytes, 0, end == 0 ? bytes.length : end, StandardCharsets.UTF_8);
        return new TableStart(source, text, sampleRows, hasHeader, givenMark);
    }

    /** {@return the lines that are not blank, without their padding} */
    public Stream<String> lines() {
        return text.lines().map(Cells::strip).filter(line -> !line.isEmpty());
    }

    /**
     * {@return the given mark, or else the one that these rows show}
     * @param rows the first rows' cells
     * @param separator what stands between cells
     */
    public DecimalMark decimalMark(List<List<String>> rows, char separator) {
        return givenMark == DecimalMark.UNKNOWN ? DecimalMark.of(rows, separator) : givenMark;
    }
}

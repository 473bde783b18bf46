package org.sluice.experiments.results;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sluice.core.AtomicFiles;

/** Summary tables as CSV, safe to open in a spreadsheet. */
public final class Csv {
    private static final Pattern FORMULA =
            Pattern.compile("(?![-+]?[\\d.]+(?:[eE][-+]?\\d+)?$)\\s*[=+\\-@].*", Pattern.DOTALL);

    private Csv() {}

    /** An undefined number is an empty cell, and text is written {@link #asText}. */
    public static void write(Path file, List<String> header, Stream<List<Object>> rows) {
        AtomicFiles.write(file, out -> {
            try (CsvWriter csv =
                    CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
                csv.writeRecord(header.stream().map(Csv::cell).toList());
                rows.forEachOrdered(
                        row -> csv.writeRecord(row.stream().map(Csv::cell).toList()));
            }
        });
    }

    private static String cell(Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number)
                    ? BigDecimal.valueOf(number)
                            .round(MathContext.DECIMAL64)
                            .stripTrailingZeros()
                            .toPlainString()
                    : "";
        }
        return asText(value.toString());
    }

    /** Text that a spreadsheet would run gets an apostrophe before it. */
    public static String asText(String text) {
        return FORMULA.matcher(text).matches() ? "'" + text : text;
    }
}

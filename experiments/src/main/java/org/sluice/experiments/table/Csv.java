package org.sluice.experiments.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.sluice.core.Decimals;
import tools.jackson.core.io.NumberOutput;

/** Tables as CSV, safe to open in a spreadsheet. */
public final class Csv {
    private static final Pattern FORMULA =
            Pattern.compile("(?![-+]$|[-+]?[\\d.]+(?:[eE][-+]?\\d+)?$)\\s*[=+\\-@].*", Pattern.DOTALL);

    /** Larger floats are written with an exponent. */
    private static final float PLAIN_BELOW = 1e7f;

    private Csv() {}

    /** An undefined number is an empty cell, and text is written {@link #asText}. */
    public static String text(List<String> header, Stream<List<Object>> rows) {
        StringWriter text = new StringWriter();
        CsvWriter csv = writer(text);
        csv.writeRecord(header.stream().map(Csv::cell).toList());
        rows.forEachOrdered(row -> csv.writeRecord(row.stream().map(Csv::cell).toList()));
        Uncheck.run(csv::close);
        return text.toString();
    }

    /** For tables that are too long to hold. The caller writes each cell {@link #asText} or {@link #exact}. */
    public static CsvWriter writer(OutputStream out) {
        return writer(new OutputStreamWriter(out, StandardCharsets.UTF_8));
    }

    public static CsvWriter writer(Writer out) {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }

    /** The shortest text that reads back as this very float; none for a missing value. */
    public static String exact(float value) {
        if (value > 0 && value < PLAIN_BELOW && value == (int) value) {
            // Most features are counts, which need no search for digits.
            return (int) value + ".0";
        }
        return Float.isNaN(value) ? "" : NumberOutput.toString(value, true);
    }

    private static String cell(Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number)
                    ? Decimals.plain(BigDecimal.valueOf(number).round(MathContext.DECIMAL64))
                    : "";
        }
        return asText(value.toString());
    }

    /** Text that a spreadsheet would run gets an apostrophe before it. */
    public static String asText(String text) {
        return FORMULA.matcher(text).matches() ? "'" + text : text;
    }
}

package org.sluice.pipelines.table.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.RowProblem;
import org.sluice.pipelines.table.RowSink;

/**
 * Cells between separators, perhaps in quotes.
 *
 * @param paddedQuotes whether spaces stand outside quotes, which takes a slower parser
 * @param firstLine the header's line or, without one, the first row's
 */
record CsvSyntax(
        char separator,
        boolean paddedQuotes,
        long firstLine,
        List<String> header,
        int width,
        DecimalMark mark,
        @Nullable Trailer trailer)
        implements LineSyntax {
    private static final int LINES_CHECKED = 16;

    /** Knows the lines that a tool writes below its rows. */
    interface Trailer {
        /** {@code filled} counts the line's cells up to the last that is not empty. */
        boolean holds(String firstCell, int filled);
    }

    static CsvReader.CsvReaderBuilder parser(char separator, boolean paddedQuotes) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(paddedQuotes)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    CsvSyntax with(boolean otherPadding, DecimalMark otherMark) {
        return new CsvSyntax(separator, otherPadding, firstLine, header, width, otherMark, trailer);
    }

    @Override
    public long feed(Lines lines, RowSink sink) {
        long leading = lines.first() ? firstLine : 0;
        return new CsvLines(lines, sink, new CsvRows(this, leading, sink)).feed(leading);
    }

    @Override
    public int lastRowEnd(byte[] bytes, int end) {
        return endsInWholeRows(bytes, end) ? end : lastEndOutsideQuotes(bytes, end);
    }

    /** A run of full rows with paired quotes is not the inside of a quoted cell, which saves a scan from the start. */
    private boolean endsInWholeRows(byte[] bytes, int end) {
        int lines = 0;
        int cells = 1;
        boolean quoted = false;
        for (int i = end - 2; i >= 0; i--) {
            if (LineCutter.endsLine(bytes, i)) {
                if (quoted || cells < width) {
                    return false;
                }
                if (++lines == LINES_CHECKED) {
                    return true;
                }
                cells = 1;
            }
            quoted ^= bytes[i] == '"';
            cells += bytes[i] == separator ? 1 : 0;
        }
        return false;
    }

    private int lastEndOutsideQuotes(byte[] bytes, int limit) {
        int end = 0;
        boolean quoted = false;
        // A quote is a plain character unless the cell starts with one, after any padding.
        boolean quotable = true;
        for (int i = 0; i < limit; i++) {
            if (bytes[i] == '"') {
                quoted ^= quotable;
            } else if (!quoted) {
                boolean padding = paddedQuotes && (bytes[i] == ' ' || bytes[i] == '\t');
                quotable = bytes[i] == separator || Lines.isEnd(bytes[i]) || (quotable && padding);
                end = LineCutter.endsLine(bytes, i) ? i + 1 : end;
            }
        }
        return end;
    }

    /** Splits lines up to the first with a quote, and leaves the rest to the CSV library. */
    private final class CsvLines extends LineSplitter {
        private final CsvRows rows;

        CsvLines(Lines lines, RowSink sink, CsvRows rows) {
            super(lines, sink, separator, width, mark);
            this.rows = rows;
        }

        @Override
        boolean cell(int column, char[] text, int from, int to, boolean unusual) {
            if ((unusual && from < to && text[from] == '"') || (column == 0 && !startsRow(text, from, to))) {
                return false;
            }
            sink.text(column, text, from, to);
            return true;
        }

        private boolean startsRow(char[] text, int from, int to) {
            return from < to
                    && text[from] != '#'
                    && trailer == null
                    && (header.isEmpty() || !rows.isName(0, text, from, to));
        }

        @Override
        int otherLine(int start) {
            int end = lines.endOfLine(start);
            String text = lines.text(start, end);
            if (text.indexOf('"') < 0) {
                rows.addUnquoted(line, text);
                return lines.after(end);
            }
            parseQuoted(start);
            return lines.length();
        }

        private void parseQuoted(int start) {
            rows.countFrom(line);
            try {
                // The handler returns no record, so asking for one runs through them all.
                parser(separator, paddedQuotes)
                        .build(
                                rows,
                                new ByteArrayInputStream(lines.bytes(), start, lines.length() - start),
                                StandardCharsets.UTF_8)
                        .forEach(none -> {});
            } catch (CsvParseException e) {
                if (e.getCause() instanceof RuntimeException cause) {
                    throw cause;
                }
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw new RowProblem(
                        rows.line(),
                        -1,
                        "a quoted cell is never closed, or goes on after its closing quote. Mend the quotes.");
            }
            line = lines.endsAbruptly() ? rows.line() : rows.line() - 1;
        }
    }
}

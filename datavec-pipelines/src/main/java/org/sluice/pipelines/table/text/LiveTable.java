package org.sluice.pipelines.table.text;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.sluice.core.InputException;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.LineRun;
import org.sluice.pipelines.table.RowProblem;
import org.sluice.pipelines.table.RowSink;
import org.sluice.pipelines.table.Source;
import org.sluice.pipelines.table.SourceTable;
import org.sluice.pipelines.table.TableStart;
import org.sluice.pipelines.table.TextRows;

/** A table whose header is known, and whose rows come from a {@link Pipe}. Each of its lines is a row by itself. */
public final class LiveTable {
    public static final String NO_FEATURE = "the line has none of the model's features.";

    private final LineTable table;

    private LiveTable(LineTable table) {
        this.table = table;
    }

    /**
     * The table that a file with this text would be.
     *
     * @param hasHeader whether to take it for a header, however little it looks like one
     */
    public static LiveTable of(String name, String text, boolean hasHeader) {
        Source source = Source.of(name, () -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
        SourceTable table = hasHeader ? SourceTable.withHeader(source) : SourceTable.of(source, 1, DecimalMark.UNKNOWN);
        if (table instanceof LineTable lines) {
            return new LiveTable(lines);
        }
        throw new InputException(name + " is in a format that cannot be read line by line. Save it to a file first.");
    }

    /** JSON lines with the fields and the kind of event of this line. Throws a {@link RowProblem} if it is broken. */
    public static LiveTable ofJson(String name, LineRun line) {
        Source source = Source.named(name);
        return new LiveTable(new LineTable(source, JsonSurvey.of(lines(line)), List.of(), DecimalMark.POINT));
    }

    public static boolean startsZeekLog(String line) {
        return ZeekFormat.FIRST_LINE.matcher(line).lookingAt();
    }

    public SourceTable table() {
        return table;
    }

    public boolean isCsv() {
        return table.syntax() instanceof CsvSyntax;
    }

    /** For JSON, the kind of flow that its rows are, such as {@code netflow}. Empty if they name none. */
    public String flowKind() {
        return table.syntax() instanceof JsonSyntax json ? json.flows().value() : "";
    }

    /** Whether its rows say that they are events, but of a kind that is no flow. */
    public boolean holdsOtherEvents() {
        return flowKind().isEmpty() && table.header().stream().anyMatch(JsonLines::namesEvent);
    }

    public LiveTable withAbsent(List<String> names) {
        return new LiveTable(table.withAbsent(names));
    }

    /**
     * For JSON, whose fields may first appear on any line.
     *
     * @param columnOf the column of a field that is not in the header as it is spelled, or -1
     * @param needed a line that has none of these columns is a fault
     */
    public LiveTable withLaterFields(ToIntFunction<String> columnOf, Set<Integer> needed) {
        return table.syntax() instanceof JsonSyntax json
                ? new LiveTable(new LineTable(
                        table.source(), json.withLaterFields(columnOf, needed), table.sample(), table.decimalMark()))
                : this;
    }

    /** A CSV table with these lines in its sample too, and with the decimal mark and the quoting that all of it shows. */
    public LiveTable sampling(List<LineRun> lines, DecimalMark givenMark) {
        if (!(table.syntax() instanceof CsvSyntax known)) {
            return this;
        }
        boolean padded = known.paddedQuotes()
                || lines.stream().anyMatch(line -> CsvFormat.hasPaddedQuotes(line.text(0), known.separator()));
        CsvSyntax syntax = known.with(padded, known.mark());
        List<List<String>> sample = new ArrayList<>(table.sample());
        for (LineRun line : lines) {
            try {
                syntax.feed(lines(line), new TextRows(syntax.width(), (number, cells) -> sample.add(cells)));
            } catch (RowProblem e) {
                // The line is reported when its turn comes.
            }
        }
        DecimalMark mark =
                new TableStart(table.source(), "", 0, true, givenMark).decimalMark(sample, known.separator());
        return new LiveTable(new LineTable(table.source(), syntax.with(padded, mark), sample, mark));
    }

    public SourceTable.Part part(LineRun run) {
        return new SourceTable.Part() {
            @Override
            public int expectedRows() {
                return run.count();
            }

            @Override
            public long feed(RowSink sink) {
                return table.syntax().feed(lines(run), sink);
            }
        };
    }

    private static Lines lines(LineRun run) {
        byte[] bytes = run.copy();
        return new Lines(bytes, bytes.length - 1, false);
    }
}

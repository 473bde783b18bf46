package org.sluice.pipelines.table.text;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.Limits;
import org.sluice.pipelines.table.Source;
import org.sluice.pipelines.table.SourceTable;
import org.sluice.pipelines.table.TableStart;
import org.sluice.pipelines.table.TextRows;

/** A text table of any syntax. */
record LineTable(Source source, LineSyntax syntax, List<List<String>> sample, DecimalMark decimalMark)
        implements SourceTable {

    /** For the formats whose numbers have a decimal point by definition. */
    static LineTable sampled(TableStart start, LineSyntax syntax) {
        Limits.requireFewColumns(start.source(), syntax.width());
        LineTable table = new LineTable(start.source(), syntax, List.of(), DecimalMark.POINT);
        return new LineTable(start.source(), syntax, TextRows.first(table, start.sampleRows()), DecimalMark.POINT);
    }

    @Override
    public List<String> header() {
        return syntax.header();
    }

    @Override
    public int width() {
        return syntax.width();
    }

    @Override
    public boolean isCategory(int column) {
        return syntax.isCategory(column);
    }

    @Override
    public boolean omitsMissing() {
        return syntax instanceof JsonSyntax;
    }

    @Override
    public LineTable withAbsent(List<String> names) {
        if (!(syntax instanceof JsonSyntax json)) {
            return this;
        }
        LineSyntax wider = json.withAbsent(names);
        List<String> blanks = Collections.nCopies(wider.width() - width(), "");
        Limits.requireFewColumns(source, wider.width());
        List<List<String>> rows = sample.stream()
                .map(row -> Stream.concat(row.stream(), blanks.stream()).toList())
                .toList();
        return new LineTable(source, wider, rows, decimalMark);
    }

    @Override
    public String place(long line) {
        return source.name() + ", line " + line;
    }

    @Override
    public LineCutter open(LongConsumer progress) throws IOException {
        return new LineCutter(syntax, source.text(progress));
    }
}

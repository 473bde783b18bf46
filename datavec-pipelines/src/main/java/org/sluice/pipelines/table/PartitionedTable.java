package org.sluice.pipelines.table;

import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table with the columns of its {@link Partitions} after its own. */
record PartitionedTable(SourceTable own, List<String> header, List<String> values, List<List<String>> sample)
        implements SourceTable {

    /** A column that the file has itself is not added. */
    static SourceTable of(SourceTable table) {
        Map<String, String> added = new LinkedHashMap<>(table.source().partitions());
        table.header().forEach(added::remove);
        if (added.isEmpty() || table.header().isEmpty()) {
            return table;
        }
        return new PartitionedTable(
                table,
                joined(table.header(), added.keySet()),
                List.copyOf(added.values()),
                table.sample().stream().map(row -> joined(row, added.values())).toList());
    }

    private static List<String> joined(List<String> first, Collection<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    @Override
    public Source source() {
        return own.source();
    }

    @Override
    public DecimalMark decimalMark() {
        return own.decimalMark();
    }

    @Override
    public int writtenWidth() {
        return own.width();
    }

    @Override
    public boolean isCategory(int column) {
        return column < own.width() && own.isCategory(column);
    }

    @Override
    public boolean omitsMissing() {
        return own.omitsMissing();
    }

    @Override
    public SourceTable withAbsent(List<String> names) {
        return own.omitsMissing()
                ? of(own.withAbsent(
                        names.stream().filter(name -> !header.contains(name)).toList()))
                : this;
    }

    @Override
    public String place(long line) {
        return own.place(line);
    }

    @Override
    public Parts open(LongConsumer progress) throws IOException {
        Parts parts = own.open(progress);
        return new Parts() {
            @Override
            public @Nullable Part next() throws IOException {
                Part part = parts.next();
                return part == null ? null : new WiderPart(part, own.width(), values);
            }

            @Override
            public void close() throws IOException {
                parts.close();
            }
        };
    }

    private record WiderPart(Part part, int firstAdded, List<String> values) implements Part {
        @Override
        public int expectedRows() {
            return part.expectedRows();
        }

        @Override
        public boolean endsAbruptly() {
            return part.endsAbruptly();
        }

        @Override
        public long feed(RowSink sink) {
            return part.feed(new WiderSink(
                    sink, firstAdded, values.stream().map(String::toCharArray).toList()));
        }
    }

    private record WiderSink(RowSink sink, int firstAdded, List<char[]> values) implements RowSink {
        @Override
        public void text(int column, char[] chars, int from, int to) {
            sink.text(column, chars, from, to);
        }

        @Override
        public void number(int column, double value) {
            sink.number(column, value);
        }

        @Override
        public void written(int column, char[] chars, int from, int to) {
            sink.written(column, chars, from, to);
        }

        @Override
        public Need need(int column) {
            return sink.need(column);
        }

        @Override
        public void endRow(long line) {
            for (int i = 0; i < values.size(); i++) {
                sink.text(firstAdded + i, values.get(i), 0, values.get(i).length);
            }
            sink.endRow(line);
        }

        @Override
        public void endHeader() {
            sink.endHeader();
        }

        @Override
        public void forgetRow() {
            sink.forgetRow();
        }

        @Override
        public void skipRow(Skip kind) {
            sink.skipRow(kind);
        }
    }
}

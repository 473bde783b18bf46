package org.sluice.pipelines.table.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.nd4j.linalg.heartbeat.reports.Event;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.RowProblem;
import org.sluice.pipelines.table.RowSink;
import org.sluice.pipelines.table.Skip;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * JSON lines with known columns. A field that a line lacks is missing, and one that is no column is passed over.
 *
 * @param flows the kind of line that is a row
 * @param columnOf the column of a field that is not in the header, or -1
 * @param needed if there are any, a row must have one of these columns
 */
record JsonSyntax(
        List<String> header,
        Set<String> categories,
        JsonLines.Event flows,
        ToIntFunction<String> columnOf,
        Set<Integer> needed)
        implements LineSyntax {
    private static final char[] NOTHING = {};

    JsonSyntax(List<String> header, Set<String> categories, JsonLines.Event flows) {
        this(header, categories, flows, name -> -1, Set.of());
    }

    JsonSyntax withLaterFields(ToIntFunction<String> later, Set<Integer> oneOf) {
        return new JsonSyntax(header, categories, flows, later, oneOf);
    }

    @Override
    public boolean isCategory(int column) {
        return categories.contains(header.get(column));
    }

    /** The new names go after the others. */
    JsonSyntax withAbsent(List<String> names) {
        return new JsonSyntax(
                Stream.concat(header.stream(), names.stream()).distinct().toList(), categories, flows);
    }

    @Override
    public long feed(Lines lines, RowSink sink) {
        return new Rows(sink).walk(lines);
    }

    private final class Rows extends JsonLines<Integer> {
        private final RowSink sink;
        private final Map<String, Integer> columns = new HashMap<>();
        private final boolean[] seen = new boolean[header.size()];
        private int repeated = -1;

        Rows(RowSink sink) {
            this.sink = sink;
            header.forEach(name -> columns.put(name, columns.size()));
        }

        @Override
        Integer field(String name) {
            return columns.computeIfAbsent(name, columnOf::applyAsInt);
        }

        @Override
        void value(Integer field, JsonParser parser) {
            int column = field;
            JsonToken token = parser.currentToken();
            if (column < 0 || token == JsonToken.VALUE_NULL) {
                parser.skipChildren();
                return;
            }
            repeated = seen[column] ? column : repeated;
            seen[column] = true;
            if (token == JsonToken.START_ARRAY) {
                char[] joined = joined(parser).toCharArray();
                give(column, joined, 0, joined.length);
            } else {
                char[] text = parser.getStringCharacters();
                give(column, text, parser.getStringOffset(), parser.getStringOffset() + parser.getStringLength());
            }
        }

        private void give(int column, char[] text, int from, int to) {
            int start = Cells.start(text, from, to);
            sink.text(column, text, start, Cells.end(text, start, to));
        }

        /** The values in an array, between commas, as Zeek's TSV has them. */
        private static String joined(JsonParser parser) {
            List<String> values = new ArrayList<>();
            for (int depth = 1; depth > 0; ) {
                JsonToken token = parser.nextToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (token.isScalarValue()) {
                    values.add(parser.getString());
                }
            }
            return String.join(",", values);
        }

        @Override
        void endLine(long line, Event kind) {
            if (kind != flows) {
                sink.skipRow(Skip.OTHER_EVENT);
            } else if (repeated >= 0) {
                throw new RowProblem(
                        line, -1, "the field " + Cells.shown(header.get(repeated)) + " occurs twice. Remove one.");
            } else if (!needed.isEmpty() && needed.stream().noneMatch(column -> seen[column])) {
                throw new RowProblem(line, -1, LiveTable.NO_FEATURE);
            } else {
                for (int column = 0; column < seen.length; column++) {
                    if (!seen[column]) {
                        sink.text(column, NOTHING, 0, 0);
                    }
                }
                sink.endRow(line);
            }
            Arrays.fill(seen, false);
            repeated = -1;
        }

        @Override
        void blankLine() {
            sink.skipRow(Skip.BLANK);
        }
    }
}

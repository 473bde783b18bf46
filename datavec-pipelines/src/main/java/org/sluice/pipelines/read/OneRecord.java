package org.sluice.pipelines.read;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.core.detect.RecordParser;
import org.sluice.pipelines.profile.Profile;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.RowProblem;
import org.sluice.pipelines.table.RowSink;
import org.sluice.pipelines.table.Source;
import org.sluice.pipelines.table.SourceTable;

/** Reads a map as a table of one row whose header is its keys, so that names and values mean what they do in a file. */
public final class OneRecord implements RecordParser {
    /** A caller's records have few sets of keys. */
    private static final int MOST_REMEMBERED = 256;

    /** A value that training never saw may be one of these spellings, as Zeek has them. */
    private static final Map<String, String> SPELLINGS = Map.of("-", "", "(empty)", "", "T", "true", "F", "false");

    private final Map<Shape, Routes> known = new ConcurrentHashMap<>();

    private record Shape(Schema input, List<String> keys) {}

    @Override
    public Dataset parse(Schema input, Map<String, ?> record) {
        if (known.size() > MOST_REMEMBERED) {
            known.clear();
        }
        Routes routes = known.computeIfAbsent(new Shape(input, List.copyOf(record.keySet())), OneRecord::routes);
        Batch batch = RowParser.parse(routes, 0, new Row(record, routes, input));
        RowProblem problem = batch.problem;
        if (problem != null) {
            throw new InputException("The record's "
                    + Cells.shown(routes.layout.table().header().get(problem.column())) + ": " + problem.getMessage());
        }
        ColumnStore store = new ColumnStore(routes.plan.inputs());
        store.add(batch, new int[1]);
        ColumnStore.Joined joined = store.join();
        return Dataset.unlabelled(input.withFeatures(joined.features()), joined.columns(), 1);
    }

    /** A column that training rows sometimes lacked may be absent. Any other is more likely misspelt. */
    private static Routes routes(Shape shape) {
        Profile trained = Origin.profile(shape.input);
        Layout given = new Layout(new Header(shape.keys), trained);
        Stream<String> absent = shape.input.featureNames().stream()
                .filter(name -> given.indexOf(name) < 0 && Origin.hadGaps(shape.input, name));
        Layout layout =
                new Layout(new Header(Stream.concat(shape.keys.stream(), absent).toList()), trained);
        return new Routes(MatchingPlans.of(List.of(layout), shape.input, trained, null), layout, List.of());
    }

    private record Header(List<String> header) implements SourceTable {
        @Override
        public Source source() {
            return Source.named("The record");
        }

        /** The names stand in for values, so that two names of one column count as a clash. */
        @Override
        public List<List<String>> sample() {
            return List.of(header);
        }

        @Override
        public Parts open(LongConsumer progress) {
            throw new UnsupportedOperationException("A record is fed as it comes");
        }
    }

    private record Row(Map<String, ?> record, Routes routes, Schema input) implements SourceTable.Part {
        @Override
        public int expectedRows() {
            return 1;
        }

        @Override
        public long feed(RowSink sink) {
            List<String> header = routes.layout.table().header();
            for (int column = 0; column < header.size(); column++) {
                Object value = record.get(header.get(column));
                if (value instanceof Number number) {
                    sink.number(column, number.doubleValue());
                } else if (routes.roles[column] != 0) {
                    char[] text = text(column, value == null ? "" : Cells.strip(value.toString()))
                            .toCharArray();
                    sink.text(column, text, 0, text.length);
                }
            }
            sink.endRow(1);
            return 1;
        }

        private String text(int column, String given) {
            String other = SPELLINGS.get(given);
            if (other == null || routes.roles[column] != Routes.CATEGORY) {
                return given;
            }
            List<String> levels = input.features().get(routes.features[column]).levels();
            return levels.stream().anyMatch(given::equalsIgnoreCase) ? given : other;
        }
    }
}

package org.sluice.pipelines.table.text;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.heartbeat.reports.Event;
import org.sluice.core.Parallel;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.Limits;
import org.sluice.pipelines.table.Numbers;
import org.sluice.pipelines.table.RowProblem;
import org.sluice.pipelines.table.Source;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Finds the fields of JSON lines, which may first appear on any line, and what they hold. */
final class JsonSurvey extends JsonLines<JsonSurvey.Field> {
    private static final int NUMBER = 1;
    private static final int ARRAY = 2;
    /** A string that is no number, or has a zero in front as codes do. */
    private static final int WORD = 4;

    private static final int PRESENT = 8;
    private static final int CHUNKS_PER_THREAD = 4;

    static final class Field {
        private final String name;
        /** The bits above: for the line at hand, and by the kind of line. */
        private int onLine;

        private final int[] byEvent = new int[Event.values().length];
        private boolean hasWord;

        private Field(String name) {
            this.name = name;
        }
    }

    /** For each kind of line, its fields in order of appearance and what they hold. */
    private final Map<Event, Map<String, Integer>> found = new TreeMap<>();

    private final List<Field> onLine = new ArrayList<>();
    private long lines;
    private @Nullable RowProblem problem;

    private JsonSurvey() {}

    /** Passes over the whole source. */
    static JsonSyntax of(Source source) throws IOException {
        LineTable table =
                new LineTable(source, new JsonSyntax(List.of(), Set.of(), Event.OTHER), List.of(), DecimalMark.POINT);
        JsonSurvey all = new JsonSurvey();
        try (LineCutter cutter = table.open(bytes -> {})) {
            for (List<JsonSurvey> wave = nextWave(cutter); !wave.isEmpty(); wave = nextWave(cutter)) {
                for (JsonSurvey part : wave) {
                    if (part.problem != null) {
                        throw part.problem.in(table, all.lines);
                    }
                    all.lines += part.lines;
                    part.found.forEach((kind, fields) -> fields.forEach((name, holds) -> all.note(kind, name, holds)));
                }
            }
        }
        return all.syntax();
    }

    /** Passes over these lines alone. */
    static JsonSyntax of(Lines lines) {
        JsonSurvey survey = new JsonSurvey();
        survey.walk(lines);
        return survey.syntax();
    }

    private static List<JsonSurvey> nextWave(LineCutter cutter) throws IOException {
        List<LineCutter.Chunk> chunks = new ArrayList<>();
        LineCutter.Chunk chunk;
        while (chunks.size() < CHUNKS_PER_THREAD * Parallel.threads() && (chunk = cutter.next()) != null) {
            chunks.add(chunk);
        }
        return Parallel.map(chunks.size(), i -> {
            JsonSurvey part = new JsonSurvey();
            try {
                part.lines = chunks.get(i).use(part::walk);
            } catch (RowProblem e) {
                part.problem = e;
            }
            return part;
        });
    }

    /** A file that writes numbers as numbers means its other strings as text, even those of digits. */
    private JsonSyntax syntax() {
        Event flows = found.keySet().stream().findFirst().orElse(Event.OTHER);
        Map<String, Integer> fields = found.getOrDefault(flows, Map.of());
        boolean typed = fields.values().stream().anyMatch(holds -> (holds & NUMBER) != 0);
        Set<String> categories = new HashSet<>();
        fields.forEach((name, holds) -> {
            if ((holds & ARRAY) != 0 || (typed && (holds & (NUMBER | WORD)) == WORD)) {
                categories.add(name);
            }
        });
        return new JsonSyntax(List.copyOf(fields.keySet()), categories, flows);
    }

    /** Stops one past the limit, at which the table is refused. */
    private void note(Event kind, String name, int holds) {
        Map<String, Integer> fields = found.computeIfAbsent(kind, any -> new LinkedHashMap<>());
        if (fields.size() <= Limits.COLUMNS) {
            fields.merge(name, holds, (a, b) -> a | b);
        }
    }

    @Override
    Field field(String name) {
        return new Field(name);
    }

    @Override
    void value(Field field, JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_STRING) {
            field.hasWord = field.hasWord || isWord(Cells.strip(parser.getString()));
            field.onLine = field.hasWord ? WORD : 0;
        } else {
            field.onLine = token.isNumeric() ? NUMBER : token.isStructStart() ? ARRAY : 0;
            parser.skipChildren();
        }
        onLine.add(field);
    }

    private static boolean isWord(String text) {
        return Numbers.isNumber(text)
                ? text.length() > 1 && text.charAt(0) == '0' && Character.isDigit(text.charAt(1))
                : !Numbers.isMissing(text);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // A map for each field would be looked up for every value.
    void endLine(long line, Event kind) {
        for (Field field : onLine) {
            int holds = field.byEvent[kind.ordinal()] | field.onLine | PRESENT;
            if (holds != field.byEvent[kind.ordinal()]) {
                field.byEvent[kind.ordinal()] = holds;
                note(kind, field.name, holds);
            }
        }
        onLine.clear();
    }

    @Override
    void blankLine() {}
}

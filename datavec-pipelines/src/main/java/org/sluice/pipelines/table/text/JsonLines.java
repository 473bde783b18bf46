package org.sluice.pipelines.table.text;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.Limits;
import org.sluice.pipelines.table.RowProblem;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Walks lines of one JSON object each, and names nested fields with dots.
 *
 * @param <F> what a subclass keeps for each field
 */
abstract class JsonLines<F> {
    private static final JsonFactory JSON = JsonFactory.builder()
            // Python writes NaN and Infinity.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .build();

    /** The kinds of line that are flows, in a log that mixes them with others. Of those in a file, the first counts. */
    enum Event {
        SURICATA_FLOW("event_type", "flow"),
        SURICATA_NETFLOW("event_type", "netflow"),
        ZEEK_CONNECTION("_path", "conn"),
        OTHER("", "");

        private final String field;
        private final String value;

        Event(String field, String value) {
            this.field = field;
            this.value = value;
        }

        String value() {
            return value;
        }
    }

    private static final List<Event> EVENTS = List.of(Event.values());

    /** A field's place in the tree, which spares joining its name on every line. */
    private final class Node {
        private final @Nullable Node parent;
        private final String name;
        private final boolean namesEvent;
        private final Map<String, Node> children = new HashMap<>();
        private @Nullable F field;

        Node(@Nullable Node parent, String name) {
            this.parent = parent;
            this.name = name;
            namesEvent = namesEvent(name);
        }
    }

    private final Node root = new Node(null, "");
    private Event event = Event.OTHER;

    static boolean namesEvent(String field) {
        return EVENTS.stream().anyMatch(kind -> kind.field.equals(field));
    }

    /** Called when a name is first met. Two spellings, nested and dotted, may lead to one name. */
    abstract F field(String name);

    /** The parser is at a scalar or at the start of an array, and must be left at the value's end. */
    abstract void value(F field, JsonParser parser);

    abstract void endLine(long line, Event kind);

    abstract void blankLine();

    /** Returns the number of line ends passed. */
    final long walk(Lines lines) {
        long done = 0;
        long line = 0;
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), lines.bytes(), 0, lines.length())) {
            try {
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    line = parser.currentLocation().getLineNr();
                    blankLines(line - done - 1);
                    event = Event.OTHER;
                    if (token == JsonToken.START_OBJECT) {
                        fields(parser);
                    }
                    if (token != JsonToken.START_OBJECT
                            || parser.currentLocation().getLineNr() != line) {
                        throw new RowProblem(line, -1, JsonLinesFormat.ONE_A_LINE);
                    }
                    endLine(line, event);
                    done = line;
                }
            } catch (JacksonException e) {
                throw new RowProblem(
                        line > done ? line : parser.currentLocation().getLineNr(),
                        -1,
                        "the line is not one whole JSON object ("
                                + Cells.printable(e.getOriginalMessage()
                                        .split("[:(]", 2)[0]
                                        .strip())
                                + "). It may be cut off or damaged: mend or remove it.");
            }
            long ends = parser.currentLocation().getLineNr() - 1L;
            blankLines(ends - done);
            return ends;
        }
    }

    private void blankLines(long count) {
        for (long i = 0; i < count; i++) {
            blankLine();
        }
    }

    private void fields(JsonParser parser) {
        Node parent = root;
        while (parent != null) {
            if (parser.nextToken() == JsonToken.END_OBJECT) {
                parent = parent.parent;
                continue;
            }
            Node node = parent.children.get(parser.currentName());
            if (node == null) {
                node = child(parent, parser.currentName(), parser);
            }
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                parent = node;
                continue;
            }
            if (node.namesEvent) {
                noteEvent(node.name, parser.getString());
            }
            if (node.field == null) {
                node.field = field(node.name);
            }
            value(node.field, parser);
        }
    }

    private Node child(Node parent, String key, JsonParser parser) {
        String name = (parent.name.isEmpty() ? "" : parent.name + ".") + Cells.strip(key);
        if (name.length() > Limits.NAME_CHARACTERS) {
            throw new RowProblem(
                    parser.currentLocation().getLineNr(),
                    -1,
                    "a field's name is longer than the limit of " + Limits.NAME_CHARACTERS + " characters.");
        }
        Node node = new Node(parent, name);
        parent.children.put(key, node);
        return node;
    }

    private void noteEvent(String field, String value) {
        for (Event kind : EVENTS) {
            if (kind.field.equals(field) && kind.value.equalsIgnoreCase(value)) {
                event = kind;
            }
        }
    }
}

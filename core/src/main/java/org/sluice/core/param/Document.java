package org.sluice.core.param;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/**
 * JSON as a parameter's value, such as a network. The setting holds the JSON itself and not its file's name, so journals,
 * cluster tasks and saved models need no file, and an edit counts as a changed setting. As text, it is its title and then
 * the JSON.
 *
 * @param title what tables and messages show; it has no braces
 * @param json on one line; empty if there is no document
 */
public record Document(String title, String json) {
    public static final Document NONE = new Document("", "");
    public static final int LARGEST = 16 << 20;

    public Document {
        title = title.replace('{', '(').replace('}', ')').strip();
    }

    /** A parameter whose value is given as a JSON file's path, or as the JSON; {@code title} may refuse it. */
    public static Parameter<Document> parameter(String name, String description, Function<JsonNode, String> title) {
        return Parameter.custom(name, NONE, "a JSON file", text -> parse(text, title), description);
    }

    /** Reads a path, JSON, or a document's own text. */
    public static Document parse(String text, Function<JsonNode, String> title) {
        if (text.isEmpty()) {
            return NONE;
        }
        JsonNode tree = tree(text);
        return new Document(title.apply(tree), tree.toString());
    }

    /** The JSON of a path, or of a document's text. */
    public static JsonNode tree(String text) {
        return isInline(text)
                ? tree("The JSON", text.substring(text.indexOf('{')).getBytes(StandardCharsets.UTF_8))
                : tree(text, bytes(Path.of(text)));
    }

    /** Whether a setting's text holds JSON, and is no path. */
    public static boolean isInline(String text) {
        return text.indexOf('{') >= 0 && text.endsWith("}");
    }

    /** Whether a setting's text ends as a JSON file's name does. */
    public static boolean isPath(String text) {
        return text.strip().toLowerCase(Locale.ROOT).endsWith(".json");
    }

    /** Any setting's text as tables and messages show it. */
    public static String shown(String text) {
        return isInline(text) ? text.substring(0, text.indexOf('{')).strip() : text;
    }

    public boolean isEmpty() {
        return json.isEmpty();
    }

    @Override
    public String toString() {
        return (title + " " + json).strip();
    }

    private static byte[] bytes(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new InputException("There is no JSON file at " + file + ".");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(LARGEST + 1);
        } catch (IOException e) {
            throw new InputException("Cannot read " + file + " (" + e + ").", e);
        }
    }

    private static JsonNode tree(String where, byte[] bytes) {
        if (bytes.length > LARGEST) {
            throw new InputException(where + " is over the limit of " + (LARGEST >> 20) + " MiB.");
        }
        try {
            JsonNode tree = Json.MAPPER
                    .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .readTree(bytes);
            if (!tree.isObject()) {
                throw new InputException(where + " must hold one JSON object.");
            }
            return tree;
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr() + ",";
            throw new InputException(where + line + " is not valid JSON: " + e.getOriginalMessage(), e);
        }
    }
}

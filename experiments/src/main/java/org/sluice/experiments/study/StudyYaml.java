package org.sluice.experiments.study;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.sluice.core.InputException;
import org.sluice.core.Names;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Reads a study from YAML. */
final class StudyYaml {
    private static final LoadSettings SYNTAX = LoadSettings.builder()
            .setSchema(new Yaml11Schema())
            // SnakeYAML fails if half a surrogate pair fills its buffer, so that is more than Jackson reads at once.
            .setBufferSize(1 << 16)
            .build();
    private static final YAMLMapper YAML = YAMLMapper.builder(
                    YAMLFactory.builder().loadSettings(SYNTAX).build())
            .configureForJackson2()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .changeDefaultNullHandling(any -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .addHandler(new ListsAsText())
            .addHandler(new WordsAsBooleans())
            .build();

    private StudyYaml() {}

    static Study read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new InputException("There is no study file at " + file + ". Give flow files with --data.");
        }
        try {
            Study study = YAML.readValue(file.toFile(), Study.class);
            if (study == null) {
                throw new InputException(file + " describes no study.");
            }
            Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
            study.file = file.toAbsolutePath();
            study.anchor(folder);
            study.datasets.forEach(dataset -> dataset.anchor(folder));
            return study;
        } catch (JacksonIOException e) {
            throw new InputException("Cannot read " + file + ": " + e.getOriginalMessage(), e);
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
            throw new InputException(file + line + ": " + explain(e), e);
        }
    }

    private static String explain(JacksonException problem) {
        if (problem instanceof UnrecognizedPropertyException unknown) {
            return Names.unknown(
                    "key",
                    unknown.getPropertyName(),
                    unknown.getKnownPropertyIds().stream()
                            .map(Object::toString)
                            .sorted()
                            .toList());
        }
        if (problem instanceof DatabindException) {
            String key = problem.getPath().stream()
                    .map(JacksonException.Reference::getPropertyName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            return key.isEmpty()
                    ? "a study is a list of 'key: value' lines, with the names of run's options as keys."
                    : "the value of '" + key + "' is missing or of the wrong kind. See 'sluice run --help'.";
        }
        return problem.getOriginalMessage().replaceFirst("^Duplicate Object property \"(.*)\"", "Duplicate field '$1'");
    }

    /** Lets a space be a YAML list: {@code [1, 2]} reads as {@code 1,2}. */
    private static final class ListsAsText extends DeserializationProblemHandler {
        @Override
        public Object handleUnexpectedToken(
                DeserializationContext context, JavaType type, JsonToken token, JsonParser parser, String message) {
            return type.hasRawClass(String.class) && token == JsonToken.START_ARRAY
                    ? String.join(",", context.readValue(parser, String[].class))
                    : NOT_HANDLED;
        }
    }

    /** YAML 1.1's words for true and false, which Jackson's parser leaves as text whatever the schema. */
    private static final class WordsAsBooleans extends DeserializationProblemHandler {
        @Override
        public Object handleWeirdStringValue(
                DeserializationContext context, Class<?> type, String text, String message) {
            if (type != boolean.class) {
                return NOT_HANDLED;
            }
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "yes", "on" -> true;
                case "no", "off" -> false;
                default -> NOT_HANDLED;
            };
        }
    }
}

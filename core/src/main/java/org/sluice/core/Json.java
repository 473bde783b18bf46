package org.sluice.core;

import java.nio.file.Path;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** Sluice's JSON: records with snake_case keys. */
public final class Json {
    /** Stored files and fingerprints rest on Jackson 2's defaults, such as keys in their order of declaration. */
    public static final JsonMapper MAPPER = JsonMapper.builderWithJackson2Defaults()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .annotationIntrospector(new PrimitivesRequired())
            .build();

    private Json() {}

    /** Indented text, for people to read. */
    public static String pretty(Object value) {
        return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
    }

    /** Writes compact JSON atomically. */
    public static void write(Path file, Object value) {
        // Given the stream, Jackson would hide a full disk's IOException in one of its own.
        AtomicFiles.write(file, out -> out.write(MAPPER.writeValueAsBytes(value)));
    }

    public static <T> T read(Path file, Class<T> type) {
        try {
            return MAPPER.readValue(file.toFile(), type);
        } catch (JacksonException e) {
            throw new InputException(
                    "Cannot read " + file + ": it is missing or damaged (" + e.getOriginalMessage() + ").", e);
        }
    }

    /** A number as DL4J and DataVec may take it, which is also from text with spaces around it; 0 for anything else. */
    public static double lenientNumber(JsonNode value) {
        return NumberUtils.toDouble(value.asString(""));
    }

    /** A record that lacks a number is damaged. Jackson would read it as 0. */
    private static final class PrimitivesRequired extends JacksonAnnotationIntrospector {
        @Override
        public @Nullable Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
            return member.getRawType().isPrimitive() ? Boolean.TRUE : super.hasRequiredMarker(config, member);
        }
    }
}

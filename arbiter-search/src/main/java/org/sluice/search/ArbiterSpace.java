package org.sluice.search;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.deeplearning4j.arbiter.ComputationGraphSpace;
import org.deeplearning4j.arbiter.DL4JConfiguration;
import org.deeplearning4j.arbiter.GraphConfiguration;
import org.deeplearning4j.arbiter.optimize.api.ParameterSpace;
import org.deeplearning4j.arbiter.optimize.serde.jackson.JsonMapper;
import org.deeplearning4j.arbiter.util.LeafUtils;
import org.sluice.core.InputException;
import org.sluice.core.data.Indices;
import org.sluice.core.param.Document;
import org.sluice.core.param.TrustedClasses;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An Arbiter {@link ParameterSpace} as the source of one parameter's values, and its JSON. */
@SuppressWarnings("rawtypes") // Arbiter's interface uses them.
public final class ArbiterSpace {
    /** Spaces keep their leaves' positions in the leaves, which users may share among spaces and searches. */
    private static final Object POSITIONS = new Object();

    private static final MathContext DIGITS = new MathContext(6);
    private static final String SERIALIZED = "data";
    private static final ObjectInputFilter LIMITS =
            ObjectInputFilter.Config.createFilter("maxdepth=40;maxarray=100000");

    private final ParameterSpace<?> space;
    private final List<ParameterSpace> leaves;
    private final UnaryOperator<String> checked;
    private final boolean whole;

    /** {@code checked} gives a value's own text, or refuses it; {@code whole} values are rounded. */
    ArbiterSpace(ParameterSpace<?> space, boolean whole, UnaryOperator<String> checked) {
        this.space = space;
        this.checked = checked;
        this.whole = whole;
        leaves = LeafUtils.getUniqueObjects(space.collectLeaves()).stream()
                .filter(leaf -> leaf.numParameters() > 0)
                .toList();
        value(leaf -> middle(leaf.numParameters()));
    }

    /** Whether the JSON is that of a space, and not of a value. */
    static boolean isSpace(JsonNode json) {
        return json.has("@class");
    }

    static ParameterSpace<?> read(JsonNode json) {
        TrustedClasses.require(json, ArbiterSpace::isPlain);
        json.findParents("@valueclass").stream()
                .filter(fixed -> !fixed.has("value"))
                .forEach(fixed -> requireHarmless(fixed.path(SERIALIZED).asString("")));
        try {
            Class<? extends ParameterSpace> type =
                    json.path("@class").asString("").equals("ComputationGraphSpace")
                            ? ComputationGraphSpace.class
                            : ParameterSpace.class;
            return JsonMapper.getMapper().readValue(json.toString(), type);
        } catch (IOException | RuntimeException e) {
            throw new InputException(
                    "The JSON is no Arbiter space, as toJson() writes one: "
                            + ExceptionUtils.getRootCauseMessage(e)
                                    .lines()
                                    .findFirst()
                                    .orElse(""),
                    e);
        }
    }

    List<ParameterSpace> leaves() {
        return leaves;
    }

    /** The space as a setting's text. */
    String text() {
        synchronized (POSITIONS) {
            number();
            try {
                return Document.parse(
                                JsonMapper.getMapper().writeValueAsString(space),
                                json -> "an Arbiter " + space.getClass().getSimpleName())
                        .toString();
            } catch (IOException e) {
                throw new InputException(
                        "A study records its spaces, and Arbiter cannot write this one as JSON: "
                                + ExceptionUtils.getRootCauseMessage(e),
                        e);
            }
        }
    }

    /** The value at which each leaf has these numbers from 0 to 1. */
    String value(Function<ParameterSpace, double[]> genes) {
        Object drawn;
        synchronized (POSITIONS) {
            number();
            try {
                drawn = space.getValue(leaves.stream()
                        .map(genes)
                        .flatMapToDouble(Arrays::stream)
                        .toArray());
            } catch (RuntimeException | LinkageError e) {
                throw new InputException(
                        "The Arbiter space gives no value: " + ExceptionUtils.getRootCauseMessage(e), e);
            }
        }
        return checked.apply(written(drawn));
    }

    private String written(Object value) {
        return switch (value) {
            case DL4JConfiguration network ->
                unseeded(network.getMultiLayerConfiguration().toJson());
            case GraphConfiguration graph -> unseeded(graph.getConfiguration().toJson());
            case Double number
            when Double.isFinite(number) ->
                whole
                        ? Long.toString(Math.round(number))
                        : BigDecimal.valueOf(number).round(DIGITS).toString();
            default -> value.toString();
        };
    }

    /** DL4J takes a seed from the clock, which would make each draw a new candidate to a resumed search. */
    private static String unseeded(String network) {
        JsonNode json = Document.tree(network.strip());
        clearSeeds(json);
        return json.toString();
    }

    private static void clearSeeds(JsonNode json) {
        if (json instanceof ObjectNode object && object.has("seed")) {
            object.put("seed", 0);
        }
        json.forEach(ArbiterSpace::clearSeeds);
    }

    private void number() {
        int next = 0;
        for (ParameterSpace leaf : leaves) {
            leaf.setIndices(Indices.range(next, next + leaf.numParameters()));
            next += leaf.numParameters();
        }
    }

    private static double[] middle(int count) {
        return DoubleStream.generate(() -> 0.5).limit(count).toArray();
    }

    /** Arbiter writes fixed values, such as an activation, in Java's serialization, and reads them with no filter. */
    private static void requireHarmless(String base64) {
        try (ObjectInputStream in = new ObjectInputStream(
                new ByteArrayInputStream(Base64.getMimeDecoder().decode(base64)))) {
            in.setObjectInputFilter(info -> info.serialClass() == null
                            || isPlain(info.serialClass())
                            || TrustedClasses.includes(info.serialClass())
                    ? LIMITS.checkInput(info)
                    : ObjectInputFilter.Status.REJECTED);
            in.readObject();
        } catch (IOException | ClassNotFoundException | IllegalArgumentException e) {
            throw new InputException(
                    "The space holds a fixed value that is damaged, or is no configuration (" + e + ").", e);
        }
    }

    private static boolean isPlain(Class<?> type) {
        return type.isArray()
                || type.isEnum()
                || ClassUtils.isPrimitiveOrWrapper(type)
                || type.getPackageName().endsWith("commons.math3.distribution")
                || type.getPackageName().equals("org.deeplearning4j.arbiter.optimize.distribution")
                || Set.of(String.class, Number.class, Enum.class, ArrayList.class, HashMap.class, LinkedHashMap.class)
                        .contains(type)
                || Arrays.asList().getClass().equals(type);
    }
}

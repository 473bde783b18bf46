package org.sluice.core.param;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.stream.Streams;
import org.sluice.core.InputException;
import tools.jackson.databind.JsonNode;

/**
 * The classes that a {@link Document} may name. DL4J's, DataVec's and Arbiter's readers build whatever class their JSON
 * names, and the JSON may come from a stranger.
 */
public final class TrustedClasses {
    private static final List<String> CONFIGURATION = List.of(
            "org.deeplearning4j.nn.conf.",
            "org.deeplearning4j.nn.weights.",
            "org.deeplearning4j.nn.api.layers.LayerConstraint",
            "org.deeplearning4j.nn.api.OptimizationAlgorithm",
            "org.deeplearning4j.arbiter.optimize.api.ParameterSpace",
            "org.nd4j.linalg.activations.",
            "org.nd4j.linalg.learning.config.",
            "org.nd4j.linalg.learning.regularization.",
            "org.nd4j.linalg.lossfunctions.",
            "org.nd4j.linalg.schedule.",
            "org.datavec.api.transform.",
            "org.datavec.api.writable.");
    private static final Pattern NAME = Pattern.compile("[\\p{javaJavaIdentifierPart}.]++");

    private TrustedClasses() {}

    /** Whether it is a configuration class of those libraries, or a plug-in's subtype of one. */
    public static boolean includes(Class<?> type) {
        return Streams.of(ClassUtils.hierarchy(type, ClassUtils.Interfaces.INCLUDE))
                .anyMatch(above -> CONFIGURATION.stream().anyMatch(above.getName()::startsWith));
    }

    /** Refuses JSON that names any other class, anywhere: the libraries keep type names under many keys. Runs none of them. */
    public static void require(JsonNode json) {
        require(json, type -> false);
    }

    /** The same, but for the classes that pass {@code harmless}. */
    public static void require(JsonNode json, Predicate<Class<?>> harmless) {
        named(json)
                .filter(type -> !includes(type) && !harmless.test(type))
                .findFirst()
                .ifPresent(type -> {
                    throw new InputException("The JSON names the class " + type.getName()
                            + ", which is no configuration class of DL4J, ND4J, DataVec, Arbiter or a plug-in.");
                });
    }

    /** The classes on the class path that the JSON names. */
    public static Stream<Class<?>> named(JsonNode json) {
        Set<String> names = new LinkedHashSet<>();
        collect(json, names);
        return names.stream().flatMap(TrustedClasses::find);
    }

    private static Stream<Class<?>> find(String name) {
        try {
            return Stream.of(ClassUtils.getClass(name, false));
        } catch (ClassNotFoundException | LinkageError onlyAWord) {
            // A reader that takes it for a class will say that it is missing.
            return Stream.empty();
        }
    }

    private static void collect(JsonNode json, Set<String> names) {
        json.propertyNames().forEach(key -> collect(key, names));
        if (json.isString()) {
            collect(json.asString(), names);
        }
        json.forEach(child -> collect(child, names));
    }

    private static void collect(String text, Set<String> names) {
        NAME.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> word.contains("."))
                .forEach(names::add);
    }
}

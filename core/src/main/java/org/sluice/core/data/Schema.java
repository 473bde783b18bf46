package org.sluice.core.data;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a dataset's columns and labels mean.
 *
 * @param features the input columns, in order
 * @param classes the name that each label 0, 1, ... stands for; some may have no rows
 * @param benign the class that is no attack, where one is known
 * @param origin what the reader must know to read other files the same way (profile, flow meter version); a model file
 *     keeps it
 */
public record Schema(
        List<Feature> features,
        List<String> classes,
        @Nullable String benign,
        Map<String, String> origin) implements Serializable {
    /** In the origin, this and a class's name are the key of its {@link #spelling}. */
    public static final String SPELLING = "spelling of ";

    /** The answer for a flagged flow that is like none of the attacks that a model learned. */
    public static final String UNKNOWN = "unknown";

    /** Copies the lists and the map. */
    public Schema {
        features = List.copyOf(features);
        classes = List.copyOf(classes);
        origin = Collections.unmodifiableMap(new TreeMap<>(origin));
    }

    /**
     * {@return a schema with no benign class and no origin}
     * @param features the input columns, in order
     * @param classes the name that each label stands for
     */
    public static Schema of(List<Feature> features, List<String> classes) {
        return new Schema(features, classes, null, Map.of());
    }

    /** {@return the features' names, in order} */
    public List<String> featureNames() {
        return features.stream().map(Feature::name).toList();
    }

    /**
     * {@return the class as the training files wrote it, if they had just one way; else its name}
     * @param className one of {@link #classes()}
     */
    public String spelling(String className) {
        return origin.getOrDefault(SPELLING + className, className);
    }

    /** {@return the benign class's label, or -1} */
    public int benignLabel() {
        return benign == null ? -1 : classes.indexOf(benign);
    }

    /**
     * {@return this schema with other features}
     * @param others the new features
     */
    public Schema withFeatures(List<Feature> others) {
        return new Schema(others, classes, benign, origin);
    }

    /**
     * {@return this schema with other classes}
     * @param others the new classes' names
     */
    public Schema withClasses(List<String> others) {
        return new Schema(features, others, benign, origin);
    }

    /**
     * The features that are numbers, and not categories.
     *
     * @return their positions, ascending
     */
    public int[] numberColumns() {
        return Indices.where(features.size(), j -> !features.get(j).categorical());
    }
}

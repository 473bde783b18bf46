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
 * @param classes the name that each label 0, 1, ... stands for; some may have no rows
 * @param benign the class that is no attack, where one is known
 * @param origin what the reader must know to read other files the same way (profile, flow meter version); a model
 *     file keeps it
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

    public Schema {
        features = List.copyOf(features);
        classes = List.copyOf(classes);
        origin = Collections.unmodifiableMap(new TreeMap<>(origin));
    }

    public static Schema of(List<Feature> features, List<String> classes) {
        return new Schema(features, classes, null, Map.of());
    }

    public List<String> featureNames() {
        return features.stream().map(Feature::name).toList();
    }

    /** The class as the training files wrote it, if they had just one way; else its name. */
    public String spelling(String className) {
        return origin.getOrDefault(SPELLING + className, className);
    }

    /** The benign class's label, or -1. */
    public int benignLabel() {
        return benign == null ? -1 : classes.indexOf(benign);
    }

    public Schema withFeatures(List<Feature> others) {
        return new Schema(others, classes, benign, origin);
    }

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

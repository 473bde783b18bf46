package org.sluice.pipelines.read;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Indices;

/**
 * Finds columns that are the label in another form. Being a perfect predictor is not enough, since a real feature may
 * be one: the column must also be named, coded or worded like a label.
 */
final class Restatements {
    static final String REASON = "restates the label";
    private static final int ENOUGH_ROWS = 10;

    private Restatements() {}

    static Map<String, String> in(Dataset data, Set<String> unvouched) {
        List<Boolean> found = Parallel.map(
                data.width(), j -> unvouched.contains(data.features().get(j).name()) && restates(data, j));
        Map<String, String> reasons = new LinkedHashMap<>();
        IntStream.range(0, data.width())
                .filter(found::get)
                .forEach(j -> reasons.put(data.features().get(j).name(), REASON));
        return reasons;
    }

    private static boolean restates(Dataset data, int column) {
        if (data.classes().size() < 2) {
            return false;
        }
        Feature feature = data.features().get(column);
        float[] values = data.column(column);
        boolean named = LabelColumns.hintsAtLabel(feature.name());
        boolean worded = feature.levels().stream()
                .anyMatch(level ->
                        data.classes().stream().anyMatch(level::equalsIgnoreCase) || Classes.soundsBenign(level));
        if (((named && feature.categorical()) || worded)
                && refinesLabel(values, data.labels(), feature.levels().size())) {
            return true;
        }
        float[] ofClass = valueOfEachClass(values, data.labels(), data.classes().size());
        if (ofClass == null) {
            return false;
        }
        Set<Float> distinct = new HashSet<>();
        for (float value : ofClass) {
            distinct.add(value);
        }
        if (distinct.size() < 2) {
            return false;
        }
        return named
                || worded
                || (data.rows() >= ENOUGH_ROWS
                        && (isAttackFlag(data, feature, ofClass, distinct) || isClassCode(feature, ofClass, distinct)));
    }

    /** Null unless all rows of each class have one value. */
    private static float @Nullable [] valueOfEachClass(float[] values, int[] labels, int classes) {
        float[] ofClass = new float[classes];
        boolean[] seen = new boolean[classes];
        for (int row = 0; row < values.length; row++) {
            if (seen[labels[row]] && Float.compare(ofClass[labels[row]], values[row]) != 0) {
                return null;
            }
            seen[labels[row]] = true;
            ofClass[labels[row]] = values[row];
        }
        return ofClass;
    }

    /** Whether each category value belongs to one class, as a subclass does. */
    private static boolean refinesLabel(float[] codes, int[] labels, int levels) {
        int[] classOfLevel = new int[levels];
        Arrays.fill(classOfLevel, -1);
        for (int row = 0; row < codes.length; row++) {
            int level = (int) codes[row];
            if (classOfLevel[level] >= 0 && classOfLevel[level] != labels[row]) {
                return false;
            }
            classOfLevel[level] = labels[row];
        }
        return 2 * levels <= codes.length;
    }

    /** A yes/no column that sets the benign class (or else the largest) apart from all others. */
    private static boolean isAttackFlag(Dataset data, Feature feature, float[] ofClass, Set<Float> distinct) {
        int[] counts = data.classCounts();
        int benign = data.schema().benignLabel() >= 0
                ? data.schema().benignLabel()
                : Indices.sortedBy(counts.length, label -> -counts[label])[0];
        boolean flag = feature.categorical()
                ? ColumnRules.isFlag(feature.levels())
                : distinct.equals(Set.of(0f, 1f)) || distinct.equals(Set.of(-1f, 1f));
        return flag
                && IntStream.range(0, ofClass.length)
                        .allMatch(label -> label == benign || ofClass[label] != ofClass[benign]);
    }

    /** One value for each of several classes, numbered from 0 or 1. Three words could be the three protocols. */
    private static boolean isClassCode(Feature feature, float[] ofClass, Set<Float> distinct) {
        int classes = ofClass.length;
        if (distinct.size() < classes || classes < (feature.categorical() ? 4 : 3)) {
            return false;
        }
        return IntStream.of(0, 1)
                .anyMatch(first ->
                        IntStream.range(first, first + classes).allMatch(code -> distinct.contains((float) code)));
    }
}

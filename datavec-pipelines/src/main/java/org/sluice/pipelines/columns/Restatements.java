package org.sluice.pipelines.columns;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Indices;
import org.sluice.pipelines.profile.Spelling;
import org.sluice.pipelines.table.Numbers;

/**
 * Finds columns that are the label in another form. Being a perfect predictor is not enough, since a real feature may
 * be one: the column must also be named, coded or worded like a label.
 */
final class Restatements {
    private static final int ROWS_PER_CLASS = 1_000;
    private static final int ENOUGH_ROWS = 10;
    private static final Pattern CODE_WORD = Pattern.compile(
            "id|code|enc|encoded|type|subtype|cat|category|kind|group|description|desc|tool|stage|result");

    private final Dataset sample;
    private final int[] sizes;
    private final Set<String> classKeys;

    /** The benign class, or else the largest. */
    private final int base;

    /** One column with a class's name may be a measurement, as KDD's {@code land} is. Several are the label. */
    private final boolean oneHot;

    Restatements(Dataset data) {
        sample = ClassSamples.evenlySpaced(data, ROWS_PER_CLASS);
        sizes = sample.classCounts();
        classKeys = data.classes().stream()
                .map(Spelling::column)
                .filter(key -> key.length() > 1 && !Numbers.isNumber(key))
                .collect(Collectors.toSet());
        oneHot = data.schema().featureNames().stream()
                        .map(ColumnName::of)
                        .filter(this::namesAClass)
                        .count()
                > 1;
        int[] counts = data.classCounts();
        int benign = data.schema().benignLabel();
        base = benign >= 0 ? benign : Indices.sortedBy(counts.length, label -> -counts[label])[0];
    }

    boolean includes(int column, ColumnName name) {
        Feature feature = sample.features().get(column);
        boolean hinted = LabelColumns.hintsAtLabel(name);
        if (sizes.length < 2 || (!hinted && name.isMeasurement()) || LabelColumns.namesProtocols(feature.levels())) {
            return false;
        }
        Crossing table = new Crossing(sample.column(column));
        boolean worded = feature.levels().stream()
                        .anyMatch(level -> classKeys.contains(Spelling.column(level)) || LabelWords.soundsBenign(level))
                || (namesAClass(name) && (oneHot || name.words().size() > 1));
        if (hinted && table.marksSomeClass()) {
            return true;
        }
        if (hinted || worded || name.endsIn(CODE_WORD)) {
            return table.isFixedByClass() || table.refinesClasses() || table.setsApart(base);
        }
        return sample.rows() >= ENOUGH_ROWS
                && table.setsApart(base)
                && table.hasOneValue(base)
                && (table.isFixedByClass() || table.refinesClasses())
                && looksLikeCodes(feature, table);
    }

    private boolean namesAClass(ColumnName name) {
        return !name.isMeasurement()
                && (classKeys.contains(name.key()) || name.words().stream().anyMatch(classKeys::contains));
    }

    /** A flag; numbers that count from 0 or 1; words for the attacks only; or a word for each of over three classes. */
    private boolean looksLikeCodes(Feature feature, Crossing table) {
        List<Float> usual = table.usualValues();
        if (feature.categorical()) {
            String ofBase = feature.levels().get((int) table.commonest(base));
            return ColumnValues.of(usual.stream()
                                    .map(code -> feature.levels().get(code.intValue()))
                                    .toList())
                            .isFlag()
                    || (usual.size() > 2 && (LabelWords.isMissing(ofBase) || LabelWords.saysNoAttack(ofBase)))
                    || (sizes.length > 3 && usual.size() == sizes.length);
        }
        List<Float> codes = usual.stream().filter(value -> !value.isNaN()).toList();
        return codes.equals(List.of(-1f, 1f))
                || (!codes.isEmpty()
                        && Math.abs(codes.getFirst()) <= 1
                        && IntStream.range(0, codes.size())
                                .allMatch(i -> codes.get(i) == Math.round(codes.getFirst()) + i));
    }

    /** The rows of each value in each class. Every test forgives one row in fifty, so odd cells decide nothing. */
    private final class Crossing {
        private final Map<Float, Map<Integer, Integer>> byValue = new TreeMap<>();
        private final List<Map<Float, Integer>> byClass = Stream.<Map<Float, Integer>>generate(HashMap::new)
                .limit(sizes.length)
                .toList();

        Crossing(float[] values) {
            int[] labels = sample.labels();
            for (int row = 0; row < values.length; row++) {
                byValue.computeIfAbsent(values[row], any -> new HashMap<>()).merge(labels[row], 1, Integer::sum);
                byClass.get(labels[row]).merge(values[row], 1, Integer::sum);
            }
        }

        float commonest(int label) {
            return Collections.max(byClass.get(label).entrySet(), Map.Entry.comparingByValue())
                    .getKey();
        }

        boolean hasOneValue(int label) {
            return LabelColumns.isFew(
                    sizes[label] - Collections.max(byClass.get(label).values()), sizes[label]);
        }

        /** Ascending, and without the odd ones. */
        List<Float> usualValues() {
            return byValue.entrySet().stream()
                    .filter(value -> value.getValue().entrySet().stream()
                            .anyMatch(rows -> !LabelColumns.isFew(rows.getValue(), sizes[rows.getKey()])))
                    .map(Map.Entry::getKey)
                    .toList();
        }

        boolean isFixedByClass() {
            return IntStream.range(0, sizes.length).allMatch(this::hasOneValue)
                    && IntStream.range(0, sizes.length)
                                    .mapToObj(this::commonest)
                                    .distinct()
                                    .count()
                            > 1;
        }

        /** Whether the benign rows have one value, and some class never has it. */
        boolean marksSomeClass() {
            float usual = commonest(base);
            return hasOneValue(base)
                    && IntStream.range(0, sizes.length)
                            .anyMatch(label -> sizes[label] >= ENOUGH_ROWS
                                    && LabelColumns.isFew(byClass.get(label).getOrDefault(usual, 0), sizes[label]));
        }

        /** Whether each value belongs to one class, as a subclass does. */
        boolean refinesClasses() {
            return IntStream.range(0, sizes.length).allMatch(this::setsApart);
        }

        /** Whether the class shares its values with no other. Values that seldom repeat would do so by chance. */
        boolean setsApart(int label) {
            int lost = 0;
            int intruders = 0;
            for (Float value : byClass.get(label).keySet()) {
                Map<Integer, Integer> rows = Objects.requireNonNull(byValue.get(value));
                int own = rows.getOrDefault(label, 0);
                int others = rows.values().stream().mapToInt(count -> count).sum() - own;
                lost += own < others ? own : 0;
                intruders += own < others ? 0 : others;
            }
            return 4 * byValue.size() <= sample.rows()
                    && LabelColumns.isFew(lost, sizes[label])
                    && LabelColumns.isFew(intruders, Math.min(sizes[label], sample.rows() - sizes[label]));
        }
    }
}

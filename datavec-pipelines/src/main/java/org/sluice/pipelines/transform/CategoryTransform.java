package org.sluice.pipelines.transform;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.nd4j.shade.jackson.annotation.JsonCreator;
import org.nd4j.shade.jackson.annotation.JsonProperty;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.pipelines.profile.Spelling;

/**
 * Codes categories by the values seen in training, in alphabetical order. Any other value gets the last code,
 * {@value #OTHER}, or a 0 in every one-hot column.
 */
public final class CategoryTransform extends ColumnTransform {
    /** The name of the code for values that training did not keep. */
    public static final String OTHER = "(other)";

    private final Map<String, List<String>> levels;
    private final boolean oneHot;

    @JsonCreator
    CategoryTransform(
            @JsonProperty("levels") Map<String, List<String>> levels, @JsonProperty("oneHot") boolean oneHot) {
        this.levels = levels;
        this.oneHot = oneHot;
    }

    /**
     * Learns each category's commonest values.
     *
     * @param train the training rows
     * @param most the most values to keep of a category
     * @param monitor gets progress, and notes on anything left out or assumed
     * @return a transform that gives codes
     */
    public static CategoryTransform fit(Dataset train, int most, Monitor monitor) {
        train.requireTrainable();
        Map<String, List<String>> levels = new LinkedHashMap<>();
        for (int j = 0; j < train.width(); j++) {
            Feature feature = train.features().get(j);
            if (feature.categorical()) {
                List<String> seen = commonestFirst(feature.levels(), train.column(j));
                if (seen.size() > most) {
                    monitor.note("Category '" + feature.name() + "' has " + seen.size()
                            + " values in training; all but the commonest " + most
                            + " count as one (prepare.max_levels).");
                }
                levels.put(
                        feature.name(),
                        seen.isEmpty()
                                ? List.of("")
                                : seen.stream().limit(most).sorted().toList());
            }
        }
        return new CategoryTransform(levels, false);
    }

    /**
     * {@return this transform for some of its columns}
     * @param columns the names of the columns to keep it for
     */
    public CategoryTransform only(Collection<String> columns) {
        return new CategoryTransform(only(levels, columns), oneHot);
    }

    /**
     * {@return this transform, giving codes or one-hot columns}
     * @param encoding how the learner wants its categories
     */
    public CategoryTransform with(CategoryEncoding encoding) {
        return new CategoryTransform(levels, encoding == CategoryEncoding.ONE_HOT);
    }

    /**
     * {@return the input column of this name: a category with the values that were learned, or else a number}
     * @param name the column's name
     */
    public Feature input(String name) {
        return new Feature(name, levels.getOrDefault(name, List.of()));
    }

    @Override
    Map<String, Object> fields() {
        return Map.of("levels", levels, "oneHot", oneHot);
    }

    @Override
    List<Column> apply(Column column) {
        List<String> known = levels.get(column.name());
        if (known == null) {
            return List.of(column);
        }
        int[] recoded = recoding(column.feature(), known);
        float[] given = column.values();
        float[][] outputs = new float[oneHot ? known.size() : 1][given.length];
        for (int row = 0; row < given.length; row++) {
            int code = given[row] >= 0 && given[row] < recoded.length ? recoded[(int) given[row]] : known.size();
            if (!oneHot) {
                outputs[0][row] = code;
            } else if (code < known.size()) {
                outputs[code][row] = 1;
            }
        }
        if (!oneHot) {
            return List.of(new Column(
                    new Feature(
                            column.name(),
                            Stream.concat(known.stream(), Stream.of(OTHER)).toList()),
                    outputs[0]));
        }
        return IntStream.range(0, known.size())
                .mapToObj(code -> new Column(Feature.number(column.name() + "=" + known.get(code)), outputs[code]))
                .toList();
    }

    /** A value that is not known as it is written still matches one in another letter case, unless case has a meaning. */
    private static int[] recoding(Feature given, List<String> known) {
        Map<String, Integer> exact = new HashMap<>();
        Map<String, Integer> anyCase = new HashMap<>();
        for (int code = 0; code < known.size(); code++) {
            exact.put(known.get(code), code);
            anyCase.merge(known.get(code).toLowerCase(Locale.ROOT), code, (first, second) -> known.size());
        }
        if (Spelling.hasCaseSensitiveValues(given.name())) {
            anyCase.clear();
        }
        return given.levels().stream()
                .mapToInt(text ->
                        exact.getOrDefault(text, anyCase.getOrDefault(text.toLowerCase(Locale.ROOT), known.size())))
                .toArray();
    }

    private static List<String> commonestFirst(List<String> all, float[] codes) {
        int[] counts = new int[all.size()];
        for (float code : codes) {
            if (code >= 0 && code < counts.length) {
                counts[(int) code]++;
            }
        }
        return IntStream.range(0, counts.length)
                .filter(code -> counts[code] > 0)
                .boxed()
                .sorted(Comparator.comparingInt((Integer code) -> -counts[code]).thenComparing(all::get))
                .map(all::get)
                .toList();
    }
}

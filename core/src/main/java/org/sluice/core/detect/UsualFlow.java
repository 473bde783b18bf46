package org.sluice.core.detect;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Schema;

/**
 * The usual benign value of each of a detector's inputs: a number's median, or a category's commonest text.
 *
 * @param values as text, in the order of the inputs; none if the detector has no benign class, or is of format 1
 */
public record UsualFlow(@JsonValue List<String> values) {
    public static final UsualFlow NONE = new UsualFlow(List.of());

    private static final int SAMPLED = 1001;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public UsualFlow {
        values = List.copyOf(values);
    }

    /** From raw training rows. */
    static UsualFlow of(Dataset train, Schema input) {

        Dataset rows = ClassSamples.evenlySpaced(train.benignRows(), SAMPLED);
        List<String> names = train.schema().featureNames();
        return rows.rows() == 0
                ? NONE
                : new UsualFlow(input.featureNames().stream()
                        .mapToInt(names::indexOf)
                        .mapToObj(j -> usual(rows.features().get(j), rows.column(j)))
                        .toList());
    }

    /** The usual one of a column's values, as {@link Feature#text} gives it. A number that is mostly missing is usually so. */
    public static String usual(Feature feature, float[] values) {
        float[] sorted = values.clone();
        // Missing values sort last.
        Arrays.sort(sorted);
        if (!feature.categorical()) {
            int present = Indices.where(sorted.length, i -> !Float.isNaN(sorted[i])).length;
            return feature.text(2 * present < sorted.length ? Float.NaN : sorted[(present - 1) / 2]);
        }
        Map<String, Integer> counts = new TreeMap<>();
        for (float code : sorted) {
            counts.merge(feature.text(code), 1, Integer::sum);
        }
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    boolean fits(Schema input) {
        return values.isEmpty()
                || (values.size() == input.features().size()
                        && IntStream.range(0, values.size())
                                .allMatch(j -> input.features().get(j).categorical()
                                        || values.get(j).matches("|-?Infinity|-?\\d{1,50}(\\.\\d{1,60})?")));
    }
}

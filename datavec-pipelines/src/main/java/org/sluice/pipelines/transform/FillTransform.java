package org.sluice.pipelines.transform;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.nd4j.shade.jackson.annotation.JsonCreator;
import org.nd4j.shade.jackson.annotation.JsonProperty;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;

/** Replaces a missing number by a stand-in, and an infinity by its column's finite extreme in the training rows. */
public final class FillTransform extends ColumnTransform {
    private final float missing;
    /** Each column's least and greatest value. */
    private final Map<String, float[]> ranges;

    /** The columns whose stand-in is their own. */
    private final Map<String, Float> standIns;

    @JsonCreator
    FillTransform(
            @JsonProperty("missing") float missing,
            @JsonProperty("ranges") Map<String, float[]> ranges,
            @JsonProperty("standIns") @Nullable Map<String, Float> standIns) {
        this.standIns = Objects.requireNonNullElse(standIns, Map.of());
        this.missing = missing;
        this.ranges = ranges;
        if (!Float.isFinite(missing)
                || !this.standIns.values().stream().allMatch(Float::isFinite)
                || !ranges.values().stream()
                        .allMatch(range -> range.length == 2 && Float.isFinite(range[0]) && Float.isFinite(range[1]))) {
            throw new IllegalArgumentException("Replacements must be finite");
        }
    }

    /**
     * {@return the transform for these rows' ranges}
     * @param train the training rows
     * @param missing the stand-in for a missing number
     */
    public static FillTransform fit(Dataset train, float missing) {
        train.requireTrainable();
        List<float[]> found = Parallel.map(train.width(), j -> finiteRange(train.column(j), missing));
        Map<String, float[]> ranges = new LinkedHashMap<>();
        for (int j : train.schema().numberColumns()) {
            ranges.put(train.features().get(j).name(), found.get(j));
        }
        return new FillTransform(missing, ranges, Map.of());
    }

    /**
     * {@return this transform with a stand-in below all training values for each column whose values reach the usual
     * one}
     */
    public FillTransform apartFromValues() {
        Map<String, Float> lowered = new LinkedHashMap<>();
        ranges.forEach((column, range) -> {
            if (range[0] <= missing) {
                lowered.put(column, Math.max(-Float.MAX_VALUE, range[0] - Math.max(1, Math.abs(range[0]) / 1024)));
            }
        });
        return new FillTransform(missing, ranges, lowered);
    }

    /**
     * {@return this transform for some of its columns}
     * @param columns the names of the columns to keep it for
     */
    public FillTransform only(Collection<String> columns) {
        return new FillTransform(missing, only(ranges, columns), only(standIns, columns));
    }

    @Override
    Map<String, Object> fields() {
        return Map.of("missing", missing, "ranges", ranges, "standIns", standIns);
    }

    @Override
    List<Column> apply(Column column) {
        float[] range = ranges.get(column.name());
        float[] values = column.values();
        int row = 0;
        while (row < values.length && Float.isFinite(values[row])) {
            row++;
        }
        if (range == null || row == values.length) {
            return List.of(column);
        }
        float standIn = standIns.getOrDefault(column.name(), missing);
        float[] filled = values.clone();
        for (; row < filled.length; row++) {
            if (!Float.isFinite(filled[row])) {
                filled[row] = Float.isNaN(filled[row]) ? standIn : range[filled[row] > 0 ? 1 : 0];
            }
        }
        return List.of(new Column(column.feature(), filled));
    }

    private static float[] finiteRange(float[] values, float otherwise) {
        float least = Float.POSITIVE_INFINITY;
        float greatest = Float.NEGATIVE_INFINITY;
        for (float value : values) {
            if (value < least && Float.isFinite(value)) {
                least = value;
            }
            if (value > greatest && Float.isFinite(value)) {
                greatest = value;
            }
        }
        return least <= greatest ? new float[] {least, greatest} : new float[] {otherwise, otherwise};
    }
}

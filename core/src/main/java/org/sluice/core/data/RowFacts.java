package org.sluice.core.data;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a dataset knows about its rows other than their features. */
record RowFacts(int rows, int @Nullable [] labels, float @Nullable [] weights, Map<Tag, int[]> tags, boolean heldOut) {
    static RowFacts of(int rows, int @Nullable [] labels) {
        return new RowFacts(rows, labels, null, Map.of(), false);
    }

    RowFacts select(int[] chosen) {
        Map<Tag, int[]> chosenTags = new EnumMap<>(Tag.class);
        tags.forEach((tag, values) -> chosenTags.put(tag, gather(values, chosen)));
        return new RowFacts(
                chosen.length,
                labels == null ? null : gather(labels, chosen),
                weights == null ? null : gather(weights, chosen),
                chosenTags,
                heldOut);
    }

    RowFacts withLabels(int[] others) {
        requireLength(others.length);
        return new RowFacts(rows, others, weights, tags, heldOut);
    }

    RowFacts withWeights(float[] others) {
        requireLength(others.length);
        return new RowFacts(rows, labels, others, tags, heldOut);
    }

    RowFacts withTag(Tag tag, int[] values) {
        requireLength(values.length);
        Map<Tag, int[]> more = new EnumMap<>(Tag.class);
        more.putAll(tags);
        more.put(tag, values);
        return new RowFacts(rows, labels, weights, more, heldOut);
    }

    RowFacts markedHeldOut() {
        return new RowFacts(rows, labels, weights, tags, true);
    }

    void requireLength(int length) {
        if (length != rows) {
            throw new IllegalArgumentException(length + " values for " + rows + " rows");
        }
    }

    static int[] gather(int[] values, int[] rows) {
        int[] gathered = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            gathered[i] = values[rows[i]];
        }
        return gathered;
    }

    static float[] gather(float[] values, int[] rows) {
        float[] gathered = new float[rows.length];
        for (int i = 0; i < rows.length; i++) {
            gathered[i] = values[rows[i]];
        }
        return gathered;
    }
}

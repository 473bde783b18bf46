package org.sluice.pipelines.sample;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.neighbours.NeighbourIndex;

/**
 * Neighbours within one class, by SMOTE-NC's distance: Euclidean on the numbers, and each category that differs counts
 * as much as the median of the numbers' standard deviations.
 */
final class ClassNeighbours {
    /** Squares of values below this cannot overflow a float when summed. */
    private static final int LARGEST_EXPONENT = 50;

    private ClassNeighbours() {}

    /** For each row among {@code asked}, its {@code k} nearest other rows. Only those rows' entries are filled. */
    static int[][] of(Dataset members, int[] asked, int k) {
        Dataset points = embedded(members);
        BitSet wanted = new BitSet();
        Arrays.stream(asked).forEach(wanted::set);
        int[] queries = wanted.stream().toArray();
        int[] found = NeighbourIndex.of(points.rowMajor(0, points.rows()), points.width())
                .nearest(points.select(queries).rowMajor(0, queries.length), k + 1)
                .indices();
        int[][] neighbours = new int[members.rows()][];
        for (int i = 0; i < queries.length; i++) {
            int[] others = new int[k];
            // Among equal rows, a row need not be its own nearest.
            for (int at = i * (k + 1), count = 0; count < k; at++) {
                if (found[at] != queries[i]) {
                    others[count++] = found[at];
                }
            }
            neighbours[queries[i]] = others;
        }
        return neighbours;
    }

    /** Points whose Euclidean distance is that distance. Columns that do not vary in the class are left out. */
    private static Dataset embedded(Dataset members) {
        double[] deviations = Parallel.map(members.width(), j -> deviation(members.column(j))).stream()
                .mapToDouble(d -> d)
                .toArray();
        double[] ofNumbers = Arrays.stream(members.schema().numberColumns())
                .mapToDouble(j -> deviations[j])
                .toArray();
        double mismatch = ofNumbers.length == 0 ? 1 : new Median().evaluate(ofNumbers);
        double spread = Arrays.stream(ofNumbers).max().orElse(1) * Math.sqrt(members.rows());
        float shrink = Math.scalb(1f, Math.min(0, LARGEST_EXPONENT - Math.getExponent(spread)));
        List<float[]> columns = new ArrayList<>();
        for (int j = 0; j < members.width(); j++) {
            if (deviations[j] > 0 && !members.features().get(j).categorical()) {
                columns.add(shrink < 1 ? times(members.column(j), shrink) : members.column(j));
            } else if (deviations[j] > 0 && mismatch > 0) {
                columns.addAll(indicators(members.column(j), (float) (shrink * mismatch / Math.sqrt(2))));
            }
        }
        if (columns.isEmpty()) {
            columns.add(new float[members.rows()]);
        }
        return members.withColumns(
                Collections.nCopies(columns.size(), Feature.number("axis")), columns.toArray(float[][]::new));
    }

    private static Collection<float[]> indicators(float[] codes, float height) {
        Map<Integer, float[]> byCode = new LinkedHashMap<>();
        for (int row = 0; row < codes.length; row++) {
            byCode.computeIfAbsent((int) codes[row], code -> new float[codes.length])[row] = height;
        }
        return byCode.values();
    }

    private static float[] times(float[] values, float factor) {
        float[] product = new float[values.length];
        for (int row = 0; row < values.length; row++) {
            product[row] = values[row] * factor;
        }
        return product;
    }

    private static double deviation(float[] values) {
        double sum = 0;
        double squares = 0;
        for (float value : values) {
            double offset = (double) value - values[0];
            sum += offset;
            squares += offset * offset;
        }
        return Math.sqrt(Math.max(0, squares - sum * sum / values.length) / values.length);
    }
}

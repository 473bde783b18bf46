package org.sluice.pipelines.inspect;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sluice.core.data.Indices;
import org.sluice.pipelines.read.DistinctRows;

/**
 * Rows whose features, as floats, also occur with another class, which no model can all get right.
 *
 * @param rows such rows, duplicates included
 * @param shares for each class, the share of its distinct rows that are such
 * @param balancedAccuracyCeiling the best that any function of the features scores on these distinct rows
 */
public record Conflicts(long rows, Map<String, Double> shares, double balancedAccuracyCeiling) {
    public static Conflicts of(DistinctRows distinct, List<String> classes) {
        int[] sizes = new int[classes.size()];
        BitSet contested = new BitSet();
        for (int row = 0; row < distinct.size(); row++) {
            sizes[distinct.label(row)]++;
            if (distinct.label(distinct.twin(row)) != distinct.label(row)) {
                contested.set(distinct.twin(row));
            }
        }
        // Each contested row as its first twin, then its label.
        int[] members = Indices.where(distinct.size(), row -> contested.get(distinct.twin(row)));
        long[] sorted = Arrays.stream(members)
                .mapToLong(row -> ((long) distinct.twin(row) << 32) | distinct.label(row))
                .sorted()
                .toArray();
        int[] conflicting = new int[sizes.length];
        double recalls = sizes.length;
        double best = 0;
        int run = 0;
        for (int i = 0; i < sorted.length; i++) {
            int label = (int) sorted[i];
            conflicting[label]++;
            recalls -= 1.0 / sizes[label];
            run = i > 0 && sorted[i - 1] == sorted[i] ? run + 1 : 1;
            // Of each set of twins, a model wins back the class that gains it the most recall.
            best = Math.max(best, (double) run / sizes[label]);
            if (i + 1 == sorted.length || sorted[i + 1] >> 32 != sorted[i] >> 32) {
                recalls += best;
                best = 0;
            }
        }
        Map<String, Double> shares = new LinkedHashMap<>();
        for (int label = 0; label < sizes.length; label++) {
            shares.put(classes.get(label), (double) conflicting[label] / sizes[label]);
        }
        return new Conflicts(Arrays.stream(members).mapToLong(distinct::copies).sum(), shares, recalls / sizes.length);
    }
}

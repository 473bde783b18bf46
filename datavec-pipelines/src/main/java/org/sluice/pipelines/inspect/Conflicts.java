package org.sluice.pipelines.inspect;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sluice.pipelines.read.DistinctRows;

/**
 * Rows whose features also occur with another class, which no model can all get right.
 *
 * @param rows such rows, duplicates included
 * @param shares for each class, the share of its distinct rows that are such
 * @param balancedAccuracyCeiling the best that any function of the features scores on these distinct rows
 */
public record Conflicts(long rows, Map<String, Double> shares, double balancedAccuracyCeiling) {
    public static Conflicts of(DistinctRows distinct, List<String> classes) {
        int[] sizes = new int[classes.size()];
        // For the first of several twins, the rarest of their classes: the answer that gains the most recall.
        Map<Integer, Integer> bestAnswers = new HashMap<>();
        for (int row = 0; row < distinct.size(); row++) {
            sizes[distinct.label(row)]++;
        }
        BitSet contested = new BitSet();
        for (int row = 0; row < distinct.size(); row++) {
            int first = distinct.twin(row);
            if (first != row) {
                contested.set(first);
                contested.set(row);
                int best = bestAnswers.getOrDefault(first, distinct.label(first));
                bestAnswers.put(first, sizes[distinct.label(row)] < sizes[best] ? distinct.label(row) : best);
            }
        }
        int[] conflicting = new int[sizes.length];
        contested.stream().forEach(row -> conflicting[distinct.label(row)]++);
        int[] won = new int[sizes.length];
        bestAnswers.values().forEach(label -> won[label]++);
        Map<String, Double> shares = new LinkedHashMap<>();
        double recalls = 0;
        for (int label = 0; label < sizes.length; label++) {
            shares.put(classes.get(label), (double) conflicting[label] / sizes[label]);
            recalls += (double) (sizes[label] - conflicting[label] + won[label]) / sizes[label];
        }
        return new Conflicts(contested.stream().mapToLong(distinct::copies).sum(), shares, recalls / sizes.length);
    }
}

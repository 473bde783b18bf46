package org.sluice.pipelines.inspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.sluice.core.Decimals;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.pipelines.table.Cells;

/**
 * One feature that nearly gives a class away: a sign of a leak, or of an attack run with a single tool.
 *
 * @param rule the values that mark the class, in words
 * @param recall the share of the class that has them
 * @param others the share of other rows that has them
 */
public record Giveaway(String className, String feature, String rule, double recall, double others) {
    private static final int MOST_PER_CLASS = 3;
    /** The share of a class that a rule may miss, and of other rows that it may take. */
    private static final double SLACK = 0.01;

    /** Judged on evenly spaced rows, a few hundred of each class, so that a large class does not drown the others. */
    public static List<Giveaway> in(Dataset data) {
        Dataset sample = EvenSample.of(data);
        int[] sizes = sample.classCounts();
        List<Giveaway> all = Parallel.map(data.width(), j -> in(sample, j, sizes)).stream()
                .flatMap(List::stream)
                .toList();
        Map<String, List<Giveaway>> byClass = all.stream().collect(Collectors.groupingBy(Giveaway::className));
        return data.classes().stream()
                .flatMap(name -> byClass.getOrDefault(name, List.of()).stream()
                        .sorted(Comparator.comparingDouble(found -> found.others() - found.recall()))
                        .limit(MOST_PER_CLASS))
                .toList();
    }

    /** The sample's rows are in the order of their classes. */
    private static List<Giveaway> in(Dataset sample, int column, int[] sizes) {
        Feature feature = sample.features().get(column);
        float[] values = sample.column(column);
        List<Giveaway> found = new ArrayList<>();
        for (int label = 0, from = 0; label < sizes.length; from += sizes[label++]) {
            int size = sizes[label];
            int rest = values.length - size;
            if (size < EvenSample.FEWEST_ROWS || rest < EvenSample.FEWEST_ROWS) {
                continue;
            }
            float[] own = Arrays.copyOfRange(values, from, from + size);
            Arrays.sort(own);
            int trimmed = feature.categorical() ? size / 2 : (int) (size * SLACK / 2);
            float low = own[trimmed];
            float high = feature.categorical() ? low : own[size - 1 - trimmed];
            int inside = countBetween(own, low, high, size);
            int allowed = inside + (int) (SLACK * rest);
            int everywhere = countBetween(values, low, high, allowed + 1);
            if (inside >= (1 - SLACK) * size && everywhere <= allowed) {
                found.add(new Giveaway(
                        sample.classes().get(label),
                        feature.name(),
                        rule(feature, low, high),
                        (double) inside / size,
                        (double) (everywhere - inside) / rest));
            }
        }
        return found;
    }

    private static int countBetween(float[] values, float low, float high, int enough) {
        int count = 0;
        for (int i = 0; i < values.length && count < enough; i++) {
            count += values[i] >= low && values[i] <= high ? 1 : 0;
        }
        return count;
    }

    private static String rule(Feature feature, float low, float high) {
        if (feature.categorical()) {
            return "is " + Cells.shown(feature.levels().get((int) low));
        }
        return low == high
                ? "is " + Decimals.plain(low)
                : "is from " + Decimals.plain(low) + " to " + Decimals.plain(high);
    }
}

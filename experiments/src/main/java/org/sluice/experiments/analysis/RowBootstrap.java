package org.sluice.experiments.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.sluice.experiments.measure.RowGroups;

/**
 * A paired bootstrap of balanced accuracy on fixed test rows. Rows are drawn across classes, so a class of one row is
 * absent from some draws: luck on that row cannot make a difference significant. Repeats are drawn as well.
 */
final class RowBootstrap implements Estimates {
    private static final int DRAWS = 1_000;

    private final double[] means;
    private final double[][] draws;

    /** {@code models.get(model).get(repeat)} */
    RowBootstrap(List<List<RowGroups>> models, long seed) {
        int[][] sizes = models.getFirst().getFirst().sizes();
        int[] rows = Arrays.stream(sizes).flatMapToInt(Arrays::stream).toArray();
        int[] ends = Arrays.stream(sizes).mapToInt(groups -> groups.length).toArray();
        Arrays.parallelPrefix(ends, Integer::sum);
        int[] once = IntStream.range(0, rows.length).map(group -> 1).toArray();
        double[][] hits = new double[models.size()][rows.length];
        double[][] ofRepeat = new double[models.size()][];
        double[] intact = weights(once, rows, ends);
        Arrays.setAll(
                ofRepeat,
                model -> models.get(model).stream()
                        .mapToDouble(repeat -> {
                            double[] own = Arrays.stream(repeat.hits())
                                    .flatMapToInt(Arrays::stream)
                                    .asDoubleStream()
                                    .toArray();
                            Arrays.setAll(
                                    hits[model],
                                    group -> hits[model][group]
                                            + own[group] / models.get(model).size());
                            return dot(intact, own);
                        })
                        .toArray());
        means = Arrays.stream(ofRepeat).mapToDouble(StatUtils::mean).toArray();
        draws = new double[models.size()][DRAWS];
        SplittableRandom random = new SplittableRandom(seed);
        int repeats = ofRepeat[0].length;
        for (int draw = 0; draw < DRAWS; draw++) {
            double[] weights = weights(counts(rows.length, random), rows, ends);
            for (int model = 0; model < draws.length; model++) {
                draws[model][draw] = dot(weights, hits[model]) - means[model];
                for (int i = 0; i < repeats; i++) {
                    draws[model][draw] += ofRepeat[model][random.nextInt(repeats)] / repeats;
                }
            }
        }
    }

    @Override
    public String method() {
        return "a paired bootstrap of the test rows";
    }

    @Override
    public Interval interval(int model) {
        return percentiles(means[model], draws[model]).withinUnit();
    }

    @Override
    public Difference difference(int first, int second) {
        double[] differences = new double[DRAWS];
        Arrays.setAll(differences, draw -> draws[first][draw] - draws[second][draw]);
        long notAbove = Arrays.stream(differences)
                .filter(difference -> difference < 1e-12)
                .count();
        long notBelow = Arrays.stream(differences)
                .filter(difference -> difference > -1e-12)
                .count();
        return new Difference(
                percentiles(means[first] - means[second], differences),
                Math.min(1, 2.0 * (Math.min(notAbove, notBelow) + 1) / (DRAWS + 1)));
    }

    private static int[] counts(int groups, SplittableRandom random) {
        int[] times = new int[groups];
        for (int i = 0; i < groups; i++) {
            times[random.nextInt(groups)]++;
        }
        return times;
    }

    /** What a hit in each group adds to balanced accuracy, when the groups are drawn so many times. */
    private static double[] weights(int[] times, int[] rows, int[] ends) {
        double[] weights = new double[times.length];
        int classes = 0;
        for (int label = 0, start = 0; label < ends.length; start = ends[label++]) {
            long drawn = 0;
            for (int group = start; group < ends[label]; group++) {
                drawn += (long) times[group] * rows[group];
            }
            for (int group = start; group < ends[label] && drawn > 0; group++) {
                weights[group] = times[group] / (double) drawn;
            }
            classes += drawn > 0 ? 1 : 0;
        }
        for (int group = 0; group < weights.length; group++) {
            weights[group] /= classes;
        }
        return weights;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    private static Interval percentiles(double mean, double[] values) {
        double tail = 50 * (1 - Interval.LEVEL);
        return new Interval(mean, StatUtils.percentile(values, tail), StatUtils.percentile(values, 100 - tail));
    }
}

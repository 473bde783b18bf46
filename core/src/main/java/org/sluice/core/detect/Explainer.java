package org.sluice.core.detect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Schema;
import org.sluice.core.learn.Probabilities;

/**
 * Finds the input columns that flag a row, for any model, by trading values between the row and the {@link UsualFlow}. A column
 * counts for what the row loses without it, plus what the usual flow gains with it. The first finds causes that work only together,
 * and the second those that stand in for each other.
 */
final class Explainer {
    private static final int CELLS_AT_ONCE = 1 << 17;
    private static final int ROWS_A_TASK = 16;

    /** Trees and neighbours jump from a probability of 0 to a small one, which must not count as much. */
    private static final double FLOOR = 0.01;

    /** Where a model is all but sure either way, the plain log-odds still order the columns. */
    private static final double PLAIN_WEIGHT = 0.01;

    private static final double PLAIN_FLOOR = 1e-30;

    private final Detector detector;
    private final Dataset rows;
    private final float[][] columns;

    /** Those of the rows, with the usual value among a category's levels. */
    private final Schema schema;

    private final float[] usual;

    /** The row's own values in the columns from {@code from} up to {@code to} and the usual ones elsewhere, or the other way round. */
    private record Hybrid(int row, int from, int to, boolean ownInside) {}

    /** {@code raw} are the rows to explain. */
    Explainer(Detector detector, Dataset raw) {
        this.detector = detector;
        List<String> names = raw.schema().featureNames();
        rows = raw.selectFeatures(detector.input().featureNames().stream()
                        .mapToInt(names::indexOf)
                        .toArray())
                .dense();
        columns = rows.columns();
        usual = new float[columns.length];
        List<Feature> features = new ArrayList<>();
        for (int j = 0; j < usual.length; j++) {
            Feature feature = rows.features().get(j);
            String value = detector.usual().values().get(j);
            if (feature.categorical()) {
                feature = new Feature(
                        feature.name(),
                        Stream.concat(feature.levels().stream(), Stream.of(value))
                                .distinct()
                                .toList());
                usual[j] = feature.levels().indexOf(value);
            } else {
                usual[j] = value.isEmpty() ? Float.NaN : Float.parseFloat(value);
            }
            features.add(feature);
        }
        schema = rows.schema().withFeatures(features);
    }

    List<Explanation> explain(int most) {
        int[] stages = rows.rows() == 0
                ? new int[0]
                : detector.model()
                        .classifier()
                        .claimingStages(detector.transformer().apply(rows));
        Explanation[] all = new Explanation[rows.rows()];
        Parallel.forRanges(all.length, ROWS_A_TASK, (from, to) -> {
            double[][] parts = parts(from, to);
            for (int row = from; row < to; row++) {
                double[] own = parts[row - from];
                all[row] = new Explanation(
                        reasons(row, Arrays.stream(own).anyMatch(part -> part > 0) ? own : partsInTurn(row), most),
                        stages.length == 0 || stages[row] < 0 ? OptionalInt.empty() : OptionalInt.of(stages[row] + 1));
            }
        });
        return List.of(all);
    }

    /** For each of these rows, each column's part. */
    private double[][] parts(int from, int to) {
        List<Hybrid> hybrids = new ArrayList<>(List.of(new Hybrid(from, 0, 0, true)));
        for (int row = from; row < to; row++) {
            hybrids.add(new Hybrid(row, 0, 0, false));
            for (int j : unusual(row)) {
                hybrids.add(new Hybrid(row, j, j + 1, false));
                hybrids.add(new Hybrid(row, j, j + 1, true));
            }
        }
        double[] scores = suspicion(hybrids);
        double[][] parts = new double[to - from][usual.length];
        int at = 1;
        for (int row = from; row < to; row++) {
            double whole = scores[at++];
            for (int j : unusual(row)) {
                parts[row - from][j] = (whole - scores[at]) + (scores[at + 1] - scores[0]);
                at += 2;
            }
        }
        return parts;
    }

    /** Where no one column makes a difference: what each adds as the usual flow takes the row's values one after another. */
    private double[] partsInTurn(int row) {
        double[] scores = suspicion(IntStream.rangeClosed(0, usual.length)
                .mapToObj(count -> new Hybrid(row, 0, count, true))
                .toList());
        return IntStream.range(0, usual.length)
                .mapToDouble(j -> scores[j + 1] - scores[j])
                .toArray();
    }

    private int[] unusual(int row) {
        return Indices.where(usual.length, j -> Float.compare(columns[j][row], usual[j]) != 0);
    }

    private double[] suspicion(List<Hybrid> hybrids) {
        double[] scores = new double[hybrids.size()];
        int benign = detector.input().benignLabel();
        Parallel.forRanges(scores.length, Math.max(1, CELLS_AT_ONCE / Math.max(1, usual.length)), (from, to) -> {
            Dataset mixed =
                    Dataset.unlabelled(schema, values(hybrids.subList(from, to).toArray(Hybrid[]::new)), to - from);
            Probabilities answers =
                    detector.model().probabilities(detector.transformer().apply(mixed));
            for (int i = 0; i < to - from; i++) {
                double attack = answers.ofOthers(i, benign);
                double rest = answers.get(i, benign);
                scores[from + i] = Math.log((attack + FLOOR) / (rest + FLOOR))
                        + PLAIN_WEIGHT * Math.log((attack + PLAIN_FLOOR) / (rest + PLAIN_FLOOR));
            }
        });
        return scores;
    }

    private float[][] values(Hybrid[] hybrids) {
        float[][] values = new float[usual.length][hybrids.length];
        for (int j = 0; j < usual.length; j++) {
            for (int i = 0; i < hybrids.length; i++) {
                Hybrid hybrid = hybrids[i];
                values[j][i] =
                        (j >= hybrid.from && j < hybrid.to) == hybrid.ownInside ? columns[j][hybrid.row] : usual[j];
            }
        }
        return values;
    }

    private List<Explanation.Reason> reasons(int row, double[] parts, int most) {
        int[] helping = Indices.where(parts.length, j -> parts[j] > 0);
        double total = Arrays.stream(helping).mapToDouble(j -> parts[j]).sum();
        return Arrays.stream(Indices.sortedBy(helping.length, i -> -parts[helping[i]]))
                .limit(most)
                .map(i -> helping[i])
                .mapToObj(j -> new Explanation.Reason(
                        schema.features().get(j).name(),
                        schema.features().get(j).text(columns[j][row]),
                        detector.usual().values().get(j),
                        parts[j] / total))
                .toList();
    }
}

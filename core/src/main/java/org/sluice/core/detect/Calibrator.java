package org.sluice.core.detect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.sluice.core.Seeds;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.Probabilities;

/** Learns calibrations from a bounded sample of training rows. */
final class Calibrator {
    /** Of each class's rows that the model gets right, and of those that it gets wrong, the fit sees this many. */
    private static final int MOST_FITTED = 300;

    private static final int MOST_CELLS = 1 << 22;

    private Calibrator() {}

    static Calibration of(Detector detector, Dataset candidates, Rehearsal rehearsal) {
        List<String> classes = detector.model().classes();
        int most = Math.clamp(MOST_CELLS / classes.size() / classes.size(), 1, Rehearsal.MOST_JUDGED);
        Dataset rows = ClassSamples.draw(candidates, size -> most, rehearsal.seed());
        if (rows.rows() == 0 || classes.size() < 2) {
            return Calibration.NONE;
        }
        return thinned(
                detector.model().probabilities(detector.transformer().apply(rows)),
                rows,
                rehearsal.weights(rows, candidates),
                rehearsal.seed());
    }

    /** Fits on a sample that keeps the model's mistakes, which are few and say the most. */
    static Calibration thinned(Probabilities raw, Dataset rows, float[] weights, long seed) {
        int[] known = rows.classes().stream().mapToInt(raw.classes()::indexOf).toArray();
        int[] truth = Arrays.stream(rows.labels()).map(label -> known[label]).toArray();
        int classes = raw.classes().size();
        int[] top = raw.mostProbable();
        int[] kinds = IntStream.range(0, truth.length)
                .map(row -> truth[row] < 0 ? 2 * classes : 2 * truth[row] + (top[row] == truth[row] ? 0 : 1))
                .toArray();
        int[][] members = Arrays.copyOf(Indices.byKey(kinds, 2 * classes + 1), 2 * classes);
        int[] kept = Seeds.sampleEach(members, MOST_FITTED, seed);
        float[] values = new float[kept.length * classes];
        float[] keptWeights = new float[kept.length];
        for (int i = 0; i < kept.length; i++) {
            System.arraycopy(raw.values(), kept[i] * classes, values, i * classes, classes);
            keptWeights[i] = weights[kept[i]] * Math.max(1, members[kinds[kept[i]]].length / (float) MOST_FITTED);
        }
        return Calibration.fit(
                new Probabilities(raw.classes(), values),
                Arrays.stream(kept).map(row -> truth[row]).toArray(),
                keptWeights);
    }
}

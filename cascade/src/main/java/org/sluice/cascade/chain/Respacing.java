package org.sluice.cascade.chain;

import java.util.Arrays;
import java.util.List;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

/** The cascade's view of prepared rows: a {@link Spacing} for each feature. */
record Respacing(List<Spacing> spacings) {
    private static final int ROWS_A_CLASS = 400;

    /**
     * Fits each feature on a sample of each class.
     *
     * @param classWeights how much each class as a whole counts in the ranks
     */
    static Respacing fit(Dataset rows, double[] classWeights, long seed) {
        int[][] members = rows.rowsByClass();
        int[] sample = Seeds.sampleEach(members, ROWS_A_CLASS, seed);
        int[] labels = rows.labels();
        double[] weights = Arrays.stream(sample)
                .map(row -> labels[row])
                .mapToDouble(label -> classWeights[label] / Math.min(ROWS_A_CLASS, members[label].length))
                .toArray();
        return new Respacing(Parallel.map(rows.width(), feature -> Spacing.fit(rows.column(feature), sample, weights)));
    }

    static Respacing read(ModelInput in, int features) {
        Respacing respacing = new Respacing(in.readList(() -> Spacing.read(in)));
        in.require(respacing.spacings.size() == features, "a spacing for each feature");
        return respacing;
    }

    /** The rows of a dense dataset from {@code from} up to {@code to}. */
    Dataset apply(Dataset rows, int from, int to) {
        float[][] columns = Parallel.map(
                        rows.width(), feature -> spacings.get(feature).apply(rows.column(feature), from, to))
                .toArray(float[][]::new);
        return rows.slice(from, to).withColumns(rows.features(), columns);
    }

    void write(ModelOutput out) {
        out.writeInt(spacings.size());
        spacings.forEach(spacing -> spacing.write(out));
    }
}

package org.sluice.core.learn;

import java.util.Arrays;
import java.util.Optional;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.param.Parameter;

/**
 * Evidence for an attack from a row's distance to the benign rows that a model finds most suspicious. An unseen attack often
 * scores about as they do, but unlike new benign rows it does not lie beside one of them.
 */
public record BenignDistance(Landmarks landmarks) {
    public static final Parameter<Integer> LANDMARKS = Parameter.integer(
            "landmarks",
            256,
            0,
            100_000,
            "Suspicious benign rows that are kept; a row far from all of them counts as more suspicious");

    /** Landmarks are spread over this share of the benign rows, which covers the false-alarm rates in use. */
    private static final double SUSPICIOUS_SHARE = 0.04;

    private static final int USUAL_ROWS = 2000;

    /** Little, since a feature that benign rows hardly ever set says much. */
    private static final double EVENNESS = 0.1;

    /** Below about this squared distance, nearer is no better. */
    private static final double NEAR = 0.05;

    /** Keeps {@code count} of the benign rows, given each one's {@code suspicion}; none if that is 0. */
    public static Optional<BenignDistance> fit(Dataset benign, float[] suspicion, int count) {
        if (count == 0) {
            return Optional.empty();
        }
        int[] ranked = Indices.sortedBy(suspicion.length, row -> -suspicion[row]);
        int suspicious = Math.min(ranked.length, Math.max(count, (int) (SUSPICIOUS_SHARE * ranked.length)));
        Dataset points = ClassSamples.evenlySpaced(benign.select(Arrays.copyOf(ranked, suspicious)), count);
        return Optional.of(
                new BenignDistance(Landmarks.of(points, ClassSamples.evenlySpaced(benign, USUAL_ROWS), EVENNESS)));
    }

    public static Optional<BenignDistance> read(ModelInput in, int features) {
        return in.readOptional(() -> new BenignDistance(Landmarks.read(in, features)));
    }

    public void write(ModelOutput out) {
        landmarks.write(out);
    }

    /** Adds the evidence, times {@code weight}, to each row's log-odds of an attack. */
    public void addTo(float[] logOdds, Dataset rows, double weight) {
        float[] distances = landmarks.nearest(rows, 1).distances();
        for (int row = 0; row < distances.length; row++) {
            logOdds[row] += (float) (weight * StrictMath.log(distances[row] * distances[row] + NEAR));
        }
    }
}

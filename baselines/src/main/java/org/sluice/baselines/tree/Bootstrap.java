package org.sluice.baselines.tree;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.sluice.core.data.Indices;

/** Draws as many rows as there are, with replacement. */
final class Bootstrap {
    private final float[] weights;
    private final boolean byWeight;
    private final int[] candidates;
    /** Walker's alias table: a draw stays on its candidate with this probability, and else moves to the alias. */
    private final double[] stays;

    private final int[] aliases;

    Bootstrap(float[] weights, boolean byWeight) {
        this.weights = weights;
        this.byWeight = byWeight;
        candidates = Indices.where(weights.length, row -> weights[row] > 0);
        stays = new double[byWeight ? candidates.length : 0];
        aliases = Indices.range(0, stays.length);
        double mean = Arrays.stream(candidates)
                .mapToDouble(row -> weights[row])
                .average()
                .orElse(1);
        Arrays.setAll(stays, i -> weights[candidates[i]] / mean);
        int[] light = Arrays.copyOf(Indices.where(stays.length, i -> stays[i] < 1), stays.length);
        int lights = (int) Arrays.stream(stays).filter(stay -> stay < 1).count();
        for (int heavy : Indices.where(stays.length, i -> stays[i] >= 1)) {
            while (stays[heavy] >= 1 && lights > 0) {
                aliases[light[--lights]] = heavy;
                stays[heavy] -= 1 - stays[light[lights]];
            }
            if (stays[heavy] < 1) {
                light[lights++] = heavy;
            }
        }
    }

    /** Each row's weight in one sample. */
    IntToDoubleFunction draw(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] counts = new int[weights.length];
        for (int i = 0; i < candidates.length; i++) {
            long bits = random.nextLong();
            int drawn = (int) (((bits >>> 32) * candidates.length) >>> 32);
            boolean moves = byWeight && (bits & 0xffffffffL) * 0x1p-32 >= stays[drawn];
            counts[candidates[moves ? aliases[drawn] : drawn]]++;
        }
        return row -> byWeight ? counts[row] : counts[row] * (double) weights[row];
    }
}

package org.sluice.core.learn;

import java.util.Arrays;
import org.sluice.core.data.Dataset;
import org.sluice.core.param.Parameter;

/** Weights that lift rare classes. */
public final class ClassWeights {
    /** Learners give it their own default with {@link Parameter#withDefault}. */
    public static final Parameter<Double> POWER = Parameter.real(
            "class_weight_power",
            1,
            0,
            2,
            "A row weighs (size of its class)^-power: 0 is unweighted, 1 makes all classes weigh the same");

    private ClassWeights() {}

    /** Each row's own weight times (total weight of its class)^-power, scaled to a mean of 1. */
    public static float[] perRow(Dataset rows, double power) {
        int[] labels = rows.labels();
        float[] own = rows.weights();
        double[] sizes = new double[rows.classes().size()];
        for (int row = 0; row < labels.length; row++) {
            sizes[labels[row]] += own[row];
        }
        double[] factors = perClass(sizes, power, labels.length);
        float[] weights = new float[labels.length];
        for (int row = 0; row < labels.length; row++) {
            weights[row] = (float) (own[row] * factors[labels[row]]);
        }
        return weights;
    }

    private static double[] perClass(double[] sizes, double power, double total) {
        double sum = Arrays.stream(sizes)
                .filter(size -> size > 0)
                .map(size -> StrictMath.pow(size, 1 - power))
                .sum();
        return Arrays.stream(sizes)
                .map(size -> size > 0 ? StrictMath.pow(size, -power) * total / sum : 0)
                .toArray();
    }
}

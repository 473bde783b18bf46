package org.sluice.baselines.math;

import java.util.Arrays;
import org.sluice.core.learn.ModelInput;

/** Reads numbers of a model, and refuses those that no fit gives. */
public final class Stored {
    private Stored() {}

    public static float[] finite(ModelInput in, long length) {
        float[] values = in.readFloats(length);
        for (float value : values) {
            in.require(Float.isFinite(value), "finite numbers");
        }
        return values;
    }

    public static float[] notNegative(ModelInput in, long length) {
        float[] values = finite(in, length);
        for (float value : values) {
            in.require(value >= 0, "numbers that are not negative");
        }
        return values;
    }

    /** Numbers from {@code min} up to, but not including, {@code limit}. */
    public static int[] within(ModelInput in, int min, int limit) {
        int[] values = in.readInts();
        in.require(Arrays.stream(values).allMatch(value -> value >= min && value < limit), "numbers below " + limit);
        return values;
    }
}

package org.sluice.experiments.device;

import jdk.incubator.vector.FloatVector;

/** How wide this processor's vectors are. */
public final class WidthKernel {
    private WidthKernel() {}

    public static int bits() {
        return FloatVector.SPECIES_PREFERRED.vectorBitSize();
    }
}

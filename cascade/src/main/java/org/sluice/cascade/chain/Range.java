package org.sluice.cascade.chain;

import org.sluice.cascade.filter.Window;

/**
 * Part of one feature's values. An end lies midway across any empty bins, or well outside [0, 1] if it is open.
 *
 * @param gain how much a constant output inside the range would lower the loss
 */
record Range(int feature, float from, float to, double gain) {
    static final float OPEN_BELOW = -1;
    static final float OPEN_ABOVE = 2;
    /** An edge spans about two bins. */
    private static final float WINDOW_STEEPNESS = 60;

    boolean holds(int bin) {
        float value = (bin + 0.5f) / Bins.COUNT;
        return value > from && value < to;
    }

    /** The closed end of a range that has one. */
    float threshold() {
        return from > OPEN_BELOW ? from : to;
    }

    Window window() {
        return new Window(feature, from, to, WINDOW_STEEPNESS);
    }
}

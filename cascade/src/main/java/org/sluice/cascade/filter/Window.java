package org.sluice.cascade.filter;

/**
 * A soft indicator that a feature lies in a range: 1 inside, ½ at either end and 0 outside. As a neuron's input it
 * singles out one port or packet size, which no weighted sum of features can.
 */
public record Window(int feature, float from, float to) {
    /** The slope of the edges. */
    static final float STEEPNESS = 15;

    float centre() {
        return (from + to) / 2;
    }

    /** The height that the two edges would meet at. */
    float peak() {
        return (to - from) / 2 * STEEPNESS + 0.5f;
    }

    /** Adds weight·indicator to each sum, for the feature's values from {@code start} on. */
    void addTo(float[] sums, float weight, float[] values, int start) {
        FilterKernel.addTrapezoid(values, start, centre(), peak(), STEEPNESS, weight, sums);
    }
}

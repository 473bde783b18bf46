package org.sluice.cascade.filter;

/**
 * A soft indicator that a feature lies in a range: 1 inside, ½ at either end and 0 outside. As a neuron's input it
 * singles out one port or packet size, which no weighted sum of features can.
 *
 * @param steepness the slope of the edges
 */
public record Window(int feature, float from, float to, float steepness) {

    float centre() {
        return (from + to) / 2;
    }

    /** The height that the two edges would meet at. */
    float peak() {
        return (to - from) / 2 * steepness + 0.5f;
    }

    /** Adds weight·indicator to each sum, for the feature's values from {@code start} on. */
    void addTo(float[] sums, float weight, float[] values, int start) {
        FilterKernel.addTrapezoid(values, start, centre(), peak(), steepness, weight, sums);
    }
}

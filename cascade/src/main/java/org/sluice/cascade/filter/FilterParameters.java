package org.sluice.cascade.filter;

import org.sluice.core.param.Parameter;

/** The parameters that both cascades give their networks. */
public final class FilterParameters {
    public static final Parameter<Integer> HIDDEN =
            Parameter.integer("hidden", 20, 1, 500, "Hidden neurons in a network");
    public static final Parameter<Integer> PASSES =
            Parameter.integer("passes", 8, 1, 1000, "Passes over a network's neurons");
    public static final Parameter<Integer> ROUNDS =
            Parameter.integer("rounds", 30, 1, 10_000, "Boostron's rounds in each update of a neuron");
    public static final Parameter<Integer> FEATURES =
            Parameter.integer("features", 30, 1, 500, "Features that a hidden neuron sees");

    private FilterParameters() {}
}

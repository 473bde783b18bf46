package org.sluice.cascade.filter;

/**
 * How a network's neurons are boosted.
 *
 * @param rounds Boostron's rounds for a hidden neuron; the output neuron gets twice as many
 * @param hiddenLambda the penalty on a hidden neuron's weights
 * @param outputLambda the penalty on the output neuron's weights
 * @param exponentCap −y·f counts up to this in D; beyond it the loss grows only linearly
 */
public record Boosting(int rounds, double hiddenLambda, double outputLambda, float exponentCap) {
    /** AdaBoost's loss, with a cap that only guards against overflow. */
    public static final float ADABOOST = FilterKernel.LARGEST_EXPONENT;

    /** MadaBoost's loss: no row outweighs its cost, so wrong labels cannot take over, and f estimates the log-odds. */
    public static final float MADABOOST = 0;
}

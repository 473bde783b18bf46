package org.sluice.cascade.filter;

/**
 * How hard a network's neurons are boosted.
 *
 * @param rounds Boostron's rounds for a hidden neuron; the output neuron gets twice as many
 * @param hiddenLambda the penalty on a hidden neuron's weights
 * @param outputLambda the penalty on the output neuron's weights
 */
public record Boosting(int rounds, double hiddenLambda, double outputLambda) {}

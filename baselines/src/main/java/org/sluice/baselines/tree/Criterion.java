package org.sluice.baselines.tree;

/**
 * The impurity of some rows times their weight. It never falls when a row is added, which is what lets a search skip
 * ranges of thresholds. Class weights are whole numbers, so that their sums are exact in any order.
 */
enum Criterion {
    GINI,
    /** In bits. */
    ENTROPY;

    private static final double BITS_PER_NAT = 1 / Math.log(2);

    /** The cost of the class weights that start at {@code at}. */
    double cost(long[] weights, int at, int classes) {
        double sum = 0;
        double terms = 0;
        for (int label = 0; label < classes; label++) {
            double weight = (double) weights[at + label];
            terms += term(weight, sum);
            sum += weight;
        }
        return finish(terms, sum);
    }

    /** The cost of what is left of {@code totals} without the class weights that start at {@code at}. */
    double costOfRest(long[] totals, long[] weights, int at, int classes) {
        double sum = 0;
        double terms = 0;
        for (int label = 0; label < classes; label++) {
            double weight = (double) (totals[label] - weights[at + label]);
            terms += term(weight, sum);
            sum += weight;
        }
        return finish(terms, sum);
    }

    /** Gini is summed over pairs of classes, so that nothing cancels. */
    private double term(double weight, double earlierClasses) {
        return this == GINI ? weight * earlierClasses : timesLog(weight);
    }

    private double finish(double terms, double sum) {
        return this == GINI ? 2 * terms / sum : (timesLog(sum) - terms) * BITS_PER_NAT;
    }

    private static double timesLog(double weight) {
        return weight > 0 ? weight * Math.log(weight) : 0;
    }
}

package org.sluice.cascade.chain;

/** Finds each feature's range of highest gain, (Σ y·D)² / (Σ D + 1) summed over inside and outside. Not thread-safe. */
final class RangeFinder {
    /** A range with two ends fits noise more easily, so it must gain a little more. */
    private static final double TWO_ENDS_DISCOUNT = 0.9;

    /** Of two ranges that divide the rows alike, this prefers the smaller as the inside. */
    private static final double OUTSIDE_PADDING = 0.05;

    private static final float FIRST_PRICE = 0.1f;

    private float[] histograms = new float[0];

    // One feature's bins that have rows, and the sums over those before each.
    private final int[] bins = new int[Bins.COUNT];
    private final float[] residualBefore = new float[Bins.COUNT + 1];
    private final float[] weightBefore = new float[Bins.COUNT + 1];
    private int occupied;
    private double total;

    private double bestGain;
    private int bestStart;
    private int bestEnd;

    /** The best range of each feature; without {@code twoEnds}, each is a threshold stump. */
    Range[] find(HeavyRows rows, int[] features, boolean twoEnds) {
        if (histograms.length != 2 * Bins.COUNT * features.length) {
            histograms = new float[2 * Bins.COUNT * features.length];
        }
        rows.count(features, histograms);
        total = rows.total();
        Range[] ranges = new Range[features.length];
        for (int k = 0; k < features.length; k++) {
            accumulate(2 * Bins.COUNT * k);
            tryThresholds();
            if (twoEnds && occupied > 2) {
                tryRuns(1);
                tryRuns(-1);
            }
            ranges[k] = new Range(
                    features[k],
                    bestStart == 0 ? Range.OPEN_BELOW : edge(bestStart),
                    bestEnd == occupied ? Range.OPEN_ABOVE : edge(bestEnd),
                    bestGain);
        }
        return ranges;
    }

    private void accumulate(int start) {
        int count = 0;
        float residual = 0;
        float weight = 0;
        for (int bin = 0; bin < Bins.COUNT; bin++) {
            float binWeight = histograms[start + 2 * bin + 1];
            if (binWeight > 0) {
                residual += histograms[start + 2 * bin];
                weight += binWeight;
                bins[count++] = bin;
                residualBefore[count] = residual;
                weightBefore[count] = weight;
            }
        }
        occupied = count;
    }

    private void tryThresholds() {
        bestGain = 0;
        bestStart = 0;
        bestEnd = occupied;
        for (int cut = 1; cut < occupied; cut++) {
            consider(0, cut, 1);
            consider(cut, occupied, 1);
        }
    }

    /**
     * The run of bins with the most residual of one sign, after a price for each unit of weight, is found in one scan. At
     * the price of half its own mean residual, that run is near the one of highest gain.
     */
    private void tryRuns(int sign) {
        float price = FIRST_PRICE;
        for (int attempt = 0; attempt < 2; attempt++) {
            float lowest = 0;
            int lowestAt = 0;
            float most = 0;
            int start = 0;
            int end = 0;
            for (int i = 1; i <= occupied; i++) {
                float profit = sign * residualBefore[i] - price * weightBefore[i];
                if (profit - lowest > most) {
                    most = profit - lowest;
                    start = lowestAt;
                    end = i;
                }
                if (profit < lowest) {
                    lowest = profit;
                    lowestAt = i;
                }
            }
            if (end == 0) {
                return;
            }
            consider(start, end, TWO_ENDS_DISCOUNT);
            price = sign
                    * (residualBefore[end] - residualBefore[start])
                    / (2 * (weightBefore[end] - weightBefore[start] + 1));
        }
    }

    private void consider(int start, int end, double discount) {
        double residual = residualBefore[end] - residualBefore[start];
        double inside = weightBefore[end] - weightBefore[start] + 1;
        double outside = (1 + OUTSIDE_PADDING) * total - inside + 2;
        double scaledGain = discount * residual * residual * (inside + outside);
        if (scaledGain > bestGain * inside * outside) {
            bestGain = scaledGain / (inside * outside);
            bestStart = start;
            bestEnd = end;
        }
    }

    private float edge(int position) {
        return (bins[position - 1] + 1 + bins[position]) / (2f * Bins.COUNT);
    }
}

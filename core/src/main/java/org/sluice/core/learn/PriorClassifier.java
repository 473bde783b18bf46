package org.sluice.core.learn;

import org.sluice.core.data.Dataset;

/** The class shares alone: all there is to learn from one class, or without features. */
record PriorClassifier(float[] shares) implements Classifier {
    static boolean isEnoughFor(int features, int classes) {
        return features == 0 || classes == 1;
    }

    static PriorClassifier fit(Dataset train) {
        int[] counts = train.classCounts();
        float[] shares = new float[counts.length];
        for (int label = 0; label < counts.length; label++) {
            shares[label] = counts[label] / (float) train.rows();
        }
        return new PriorClassifier(shares);
    }

    @Override
    public float[] probabilities(Dataset rows) {
        float[] values = new float[rows.rows() * shares.length];
        for (int row = 0; row < rows.rows(); row++) {
            System.arraycopy(shares, 0, values, row * shares.length, shares.length);
        }
        return values;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeFloats(shares);
    }
}

package org.sluice.cascade.filter;

import java.util.Arrays;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

/** A hidden neuron, which adds outputWeight·softsign(bias + Σ weight·feature) to its network's output. */
public record Neuron(int[] features, float[] weights, float bias, float outputWeight) {
    void write(ModelOutput out) {
        out.writeInts(features);
        out.writeFloats(weights);
        out.writeFloats(new float[] {bias, outputWeight});
    }

    static Neuron read(ModelInput in, int width) {
        int[] features = in.readInts();
        in.require(Arrays.stream(features).allMatch(feature -> feature >= 0 && feature < width), "known features");
        float[] weights = in.readFloats(features.length);
        float[] scalars = in.readFloats(2);
        return new Neuron(features, weights, scalars[0], scalars[1]);
    }
}

package org.sluice.cascade.filter;

import java.util.Arrays;
import java.util.List;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

/**
 * One hidden layer of softsign neurons, each on a few of the features, and a linear output.
 *
 * @param neurons the hidden layer
 * @param bias added to the output
 */
public record FilterNetwork(List<Neuron> neurons, float bias) implements Filter {

    /**
     * {@return the one network whose output is the mean of some networks' outputs}
     * @param members networks on the same features
     */
    public static FilterNetwork mean(List<FilterNetwork> members) {
        List<Neuron> neurons = members.stream()
                .flatMap(member -> member.neurons.stream())
                .map(neuron -> neuron.with(neuron.weights(), neuron.bias(), neuron.outputWeight() / members.size()))
                .toList();
        return new FilterNetwork(neurons, (float)
                members.stream().mapToDouble(FilterNetwork::bias).average().orElseThrow());
    }

    /**
     * {@return the network that {@link #write} wrote}
     * @param in the model file being read
     * @param width the number of features that it takes
     */
    public static FilterNetwork read(ModelInput in, int width) {
        return new FilterNetwork(in.readList(() -> Neuron.read(in, width)), (float) in.readDouble());
    }

    @Override
    public float[] outputs(TiledRows rows) {
        float[][] tiles = rows.tiles();
        float[] outputs = new float[tiles.length * TiledRows.TILE];
        Arrays.fill(outputs, bias);
        // A few rows, as of a live stream, need not pay for a whole tile.
        float[] sums = new float[rows.size() <= FilterKernel.LANES ? FilterKernel.LANES : TiledRows.TILE];
        for (int tile = 0; tile < tiles.length; tile++) {
            for (Neuron neuron : neurons) {
                neuron.addOutputs(tiles[tile], sums, outputs, tile * TiledRows.TILE);
            }
        }
        return Arrays.copyOf(outputs, rows.size());
    }

    @Override
    public void write(ModelOutput out) {
        out.writeInt(neurons.size());
        neurons.forEach(neuron -> neuron.write(out));
        out.writeDouble(bias);
    }
}

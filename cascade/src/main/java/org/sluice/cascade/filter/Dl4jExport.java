package org.sluice.cascade.filter;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.lossfunctions.LossFunctions;
import org.sluice.core.device.Nd4jRuntime;

/**
 * A trained filter as an ordinary DL4J network: a softsign layer and a linear output. A filter with {@link Window}s
 * gets a ReLU layer before them, since a trapezoid is a sum of four ramps.
 */
public final class Dl4jExport {
    private static final float[] RAMP_SIGNS = {1, -1, -1, 1};

    private record Layer(Activation activation, float[][] weights, float[] biases) {
        Layer(Activation activation, int inputs, int outputs) {
            this(activation, new float[inputs][outputs], new float[outputs]);
        }
    }

    private Dl4jExport() {}

    /**
     * {@return a new network with the filter's outputs}
     * @param filter one of {@link FilterCascade#filters()}
     * @param width the number of features of {@link FilterCascade#filterInputs}
     */
    public static MultiLayerNetwork toNetwork(FilterNetwork filter, int width) {
        Nd4jRuntime.load();
        List<Neuron> neurons = filter.neurons();
        List<Window> windows = neurons.stream()
                .flatMap(neuron -> Arrays.stream(neuron.windows()))
                .toList();
        // DL4J has no empty layers; a neuron of zeros changes nothing.
        int hiddenSize = Math.max(1, neurons.size());
        Layer hidden = new Layer(Activation.SOFTSIGN, width + RAMP_SIGNS.length * windows.size(), hiddenSize);
        Layer output = new Layer(Activation.IDENTITY, new float[hiddenSize][1], new float[] {filter.bias()});
        int ramp = width;
        for (int j = 0; j < neurons.size(); j++) {
            Neuron neuron = neurons.get(j);
            for (int k = 0; k < neuron.weights().length; k++) {
                if (k < neuron.features().length) {
                    hidden.weights[neuron.features()[k]][j] += neuron.weights()[k];
                } else {
                    for (float sign : RAMP_SIGNS) {
                        hidden.weights[ramp++][j] = sign * neuron.weights()[k];
                    }
                }
            }
            hidden.biases[j] = neuron.bias();
            output.weights[j][0] = neuron.outputWeight();
        }
        return build(windows.isEmpty() ? List.of(hidden, output) : List.of(ramps(windows, width), hidden, output));
    }

    /** The features, which are never negative where there are windows, then each window's four corners. */
    private static Layer ramps(List<Window> windows, int width) {
        Layer layer = new Layer(Activation.RELU, width, width + RAMP_SIGNS.length * windows.size());
        IntStream.range(0, width).forEach(feature -> layer.weights[feature][feature] = 1);
        int ramp = width;
        for (Window window : windows) {
            float plateau = Math.max(0, window.peak() - 1);
            for (float corner : new float[] {-window.peak(), -plateau, plateau, window.peak()}) {
                layer.weights[window.feature()][ramp] = window.steepness();
                layer.biases[ramp++] = -window.steepness() * window.centre() - corner;
            }
        }
        return layer;
    }

    private static MultiLayerNetwork build(List<Layer> layers) {
        NeuralNetConfiguration.ListBuilder builder = new NeuralNetConfiguration.Builder().list();
        for (Layer layer : layers.subList(0, layers.size() - 1)) {
            builder.layer(new DenseLayer.Builder()
                    .nIn(layer.weights.length)
                    .nOut(layer.biases.length)
                    .activation(layer.activation)
                    .build());
        }
        Layer last = layers.getLast();
        builder.layer(new OutputLayer.Builder(LossFunctions.LossFunction.MSE)
                .nIn(last.weights.length)
                .nOut(1)
                .activation(last.activation)
                .build());
        MultiLayerNetwork network = new MultiLayerNetwork(builder.build());
        network.init();
        for (int i = 0; i < layers.size(); i++) {
            network.setParam(i + "_W", Nd4j.create(layers.get(i).weights));
            network.setParam(i + "_b", Nd4j.create(new float[][] {layers.get(i).biases}));
        }
        return network;
    }
}

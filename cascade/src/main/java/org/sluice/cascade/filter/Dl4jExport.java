package org.sluice.cascade.filter;

import java.util.List;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.lossfunctions.LossFunctions;

/** A trained filter as an ordinary DL4J network. */
public final class Dl4jExport {
    private Dl4jExport() {}

    /** A network with the filter's outputs, for rows of {@code width} prepared features. */
    public static MultiLayerNetwork toNetwork(FilterNetwork filter, int width) {
        List<Neuron> neurons = filter.neurons();
        // DL4J has no empty layers; a neuron of zeros changes nothing.
        int hidden = Math.max(1, neurons.size());
        float[][] hiddenWeights = new float[width][hidden];
        float[][] hiddenBiases = new float[1][hidden];
        float[][] outputWeights = new float[hidden][1];
        for (int j = 0; j < neurons.size(); j++) {
            Neuron neuron = neurons.get(j);
            for (int k = 0; k < neuron.features().length; k++) {
                hiddenWeights[neuron.features()[k]][j] += neuron.weights()[k];
            }
            hiddenBiases[0][j] = neuron.bias();
            outputWeights[j][0] = neuron.outputWeight();
        }
        MultiLayerNetwork network = new MultiLayerNetwork(new NeuralNetConfiguration.Builder()
                .list()
                .layer(new DenseLayer.Builder()
                        .nIn(width)
                        .nOut(hidden)
                        .activation(Activation.SOFTSIGN)
                        .build())
                .layer(new OutputLayer.Builder(LossFunctions.LossFunction.MSE)
                        .nIn(hidden)
                        .nOut(1)
                        .activation(Activation.IDENTITY)
                        .build())
                .build());
        network.init();
        network.setParam("0_W", Nd4j.create(hiddenWeights));
        network.setParam("0_b", Nd4j.create(hiddenBiases));
        network.setParam("1_W", Nd4j.create(outputWeights));
        network.setParam("1_b", Nd4j.create(new float[][] {{filter.bias()}}));
        return network;
    }
}

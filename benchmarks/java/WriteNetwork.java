package org.sluice.benchmarks;

import java.nio.file.Path;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.learning.config.Adam;
import org.sluice.core.AtomicFiles;
import org.sluice.core.device.Nd4jRuntime;

/** Writes a small DL4J configuration for the model {@code dl4j}. Argument: {@code FILE}. */
public final class WriteNetwork {
    private WriteNetwork() {}

    public static void main(String[] args) {
        Nd4jRuntime.load();
        AtomicFiles.writeString(
                Path.of(args[0]),
                new NeuralNetConfiguration.Builder()
                        .updater(new Adam(0.003))
                        .list()
                        .layer(new DenseLayer.Builder()
                                .nIn(1)
                                .nOut(64)
                                .activation(Activation.RELU)
                                .build())
                        .layer(new BatchNormalization.Builder().nIn(64).nOut(64).build())
                        .layer(new OutputLayer.Builder()
                                .nIn(64)
                                .nOut(2)
                                .activation(Activation.SOFTMAX)
                                .build())
                        .build()
                        .toJson());
    }
}

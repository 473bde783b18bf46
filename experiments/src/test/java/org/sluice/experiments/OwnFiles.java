package org.sluice.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.datavec.api.transform.TransformProcess;
import org.deeplearning4j.arbiter.MultiLayerSpace;
import org.deeplearning4j.arbiter.conf.updater.AdamSpace;
import org.deeplearning4j.arbiter.layers.DenseLayerSpace;
import org.deeplearning4j.arbiter.layers.OutputLayerSpace;
import org.deeplearning4j.arbiter.optimize.parameter.continuous.ContinuousParameterSpace;
import org.deeplearning4j.arbiter.optimize.parameter.integer.IntegerParameterSpace;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions;
import org.sluice.core.learn.Algorithm;

/** Writes into a folder what a user brings: a network, a space, a DataVec process and a plug-in jar. */
public record OwnFiles(Path folder) {
    private static final String SOURCE = """
            import java.util.*;
            import org.sluice.core.data.Dataset;
            import org.sluice.core.learn.*;
            import org.sluice.core.param.*;

            public class CLASS implements Algorithm, Classifier {
                public String name() { return "NAME"; }
                public String summary() { return "Always one answer"; }
                public List<Parameter<?>> parameters() { return List.of(); }
                public CategoryEncoding categoryEncoding() { return CategoryEncoding.CODES; }
                public Classifier read(ModelInput in, int features, int classes) { return this; }
                public void write(ModelOutput out) {}
                public Classifier fit(Dataset train, Settings settings, FitContext context) {
                    if (new java.io.File("broken").exists()) { throw new IllegalStateException("a slip"); }
                    return this;
                }
                public float[] probabilities(Dataset rows) {
                    float[] values = new float[3 * rows.rows()];
                    for (int row = 0; row < rows.rows(); row++) { values[3 * row + ANSWER] = 1; }
                    return values;
                }
            }
            """;

    public Path network(int width) throws IOException {
        return Files.writeString(
                folder.resolve("net.json"),
                new NeuralNetConfiguration.Builder()
                        .updater(new Adam(0.03))
                        .list(
                                new DenseLayer.Builder()
                                        .nOut(width)
                                        .activation(Activation.RELU)
                                        .build(),
                                new OutputLayer.Builder()
                                        .activation(Activation.SOFTMAX)
                                        .build())
                        .build()
                        .toJson());
    }

    public Path space() throws IOException {
        return Files.writeString(
                folder.resolve("space.json"),
                new MultiLayerSpace.Builder()
                        .updater(new AdamSpace(new ContinuousParameterSpace(0.01, 0.05)))
                        .layer(
                                new DenseLayerSpace.Builder()
                                        .nOut(new IntegerParameterSpace(8, 32))
                                        .activation(Activation.TANH)
                                        .build(),
                                new IntegerParameterSpace(1, 2))
                        .layer(new OutputLayerSpace.Builder()
                                .activation(Activation.SOFTMAX)
                                .lossFunction(LossFunctions.LossFunction.MCXENT)
                                .build())
                        .build()
                        .toJson());
    }

    public Path process() throws IOException {
        return Files.writeString(
                folder.resolve("process.json"),
                new TransformProcess.Builder(new org.datavec.api.transform.schema.Schema.Builder()
                                .addColumnsDouble("bytes", "duration")
                                .build())
                        .doubleColumnsMathOp("rate", org.datavec.api.transform.MathOp.Divide, "bytes", "duration")
                        .build()
                        .toJson());
    }

    /** A model that answers flood (0), normal (1) or scan (2). */
    public Path jar(String type, String name, int answer) throws IOException {
        Path source = Files.writeString(
                folder.resolve(type + ".java"),
                SOURCE.replace("CLASS", type).replace("NAME", name).replace("ANSWER", "" + answer));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        Path jar = folder.resolve(type + ".jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry(type + ".class"));
            Files.copy(folder.resolve(type + ".class"), out);
            out.putNextEntry(new JarEntry("META-INF/services/" + Algorithm.class.getName()));
            out.write(type.getBytes(StandardCharsets.UTF_8));
        }
        return jar;
    }
}

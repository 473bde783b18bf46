package org.example;

import java.util.List;
import org.datavec.api.transform.MathOp;
import org.datavec.api.transform.TransformProcess;
import org.datavec.api.transform.schema.Schema;
import org.deeplearning4j.arbiter.MultiLayerSpace;
import org.deeplearning4j.arbiter.conf.updater.AdamSpace;
import org.deeplearning4j.arbiter.layers.DenseLayerSpace;
import org.deeplearning4j.arbiter.optimize.parameter.continuous.ContinuousParameterSpace;
import org.deeplearning4j.arbiter.optimize.parameter.integer.IntegerParameterSpace;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.learning.config.Adam;
import org.sluice.baselines.network.Network;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.papers.Paper;
import org.sluice.experiments.study.Study;

/** A network, a space of networks and a derived feature, against the cascade on UNSW-NB15. */
public final class OwnExperiment extends Paper {
    /** Takes the options of {@code sluice run}. After the word {@code submit}, it takes those of {@code sluice submit}. */
    public static void main(String[] args) {
        Sluice.launch(OwnExperiment.class, args);
    }

    @Override
    protected Study protocol() {
        Schema sizes = new Schema.Builder().addColumnsDouble("sbytes", "dbytes").build();
        TransformProcess.Builder process = new TransformProcess.Builder(sizes);
        process.doubleColumnsMathOp("surplus", MathOp.Subtract, "sbytes", "dbytes");

        Network network = Network.of((features, classes) -> new NeuralNetConfiguration.Builder()
                .updater(new Adam(0.003))
                .activation(Activation.RELU)
                .list(new DenseLayer.Builder().nOut(2 * features).build(), output())
                .build());

        DenseLayerSpace.Builder layer = new DenseLayerSpace.Builder().nOut(new IntegerParameterSpace(16, 128));
        MultiLayerSpace space = new MultiLayerSpace.Builder()
                .updater(new AdamSpace(new ContinuousParameterSpace(0.001, 0.01)))
                .layer(layer.activation(Activation.RELU).build(), new IntegerParameterSpace(1, 3))
                .layer(output())
                .build();

        Study study = new Study();
        study.transform = process.build().toJson();
        study.models = List.of("cascade", "searched=dl4j");
        study.learners.put("mine", network.learner());
        study.spaces.put("searched.network", space);
        study.trials = 6;
        return study;
    }

    private static OutputLayer output() {
        return new OutputLayer.Builder().activation(Activation.SOFTMAX).build();
    }
}

package org.sluice.experiments.slurm;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.datavec.api.records.reader.impl.collection.CollectionRecordReader;
import org.datavec.api.transform.MathOp;
import org.datavec.api.transform.TransformProcess;
import org.datavec.api.transform.schema.Schema;
import org.datavec.api.writable.IntWritable;
import org.datavec.api.writable.Text;
import org.datavec.api.writable.Writable;
import org.deeplearning4j.arbiter.optimize.parameter.integer.IntegerParameterSpace;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.learning.config.Adam;
import org.sluice.baselines.network.Network;
import org.sluice.core.AtomicFiles;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Tag;
import org.sluice.core.learn.Algorithm;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.metrics.Metric;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;
import org.sluice.core.split.Splitter;
import org.sluice.experiments.cli.Sluice;
import org.sluice.experiments.papers.Paper;
import org.sluice.experiments.papers.Side;
import org.sluice.experiments.protocol.Case;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.study.Study;
import org.sluice.experiments.table.SummaryTable;
import org.sluice.pipelines.Records;
import picocli.CommandLine.Option;

/** A user's main class that holds every kind of Java object that a study can. */
public final class OwnPartsExperiment extends Paper {
    /** Where a task that has stalled writes its process number. */
    static final String STALLED = "stalled.pid";

    @Option(names = "--records")
    Path records = Path.of("records.csv");

    public static void main(String[] args) {
        Sluice.launch(OwnPartsExperiment.class, args);
    }

    @Override
    protected Map<Path, Consumer<Path>> madeFiles() {
        List<List<Writable>> rows = IntStream.range(0, 400)
                .mapToObj(i -> List.<Writable>of(
                        new IntWritable(i * 37 % 211 + (i % 4 == 0 ? 150 : 0)),
                        new IntWritable(i * 11 % 97),
                        new Text(i % 4 == 0 ? "flood" : "normal")))
                .toList();
        return Map.of(
                records,
                file -> Records.save(new CollectionRecordReader(rows), List.of("sent", "received", "label"), file));
    }

    @Override
    protected Study protocol() {
        Study study = new Study();
        study.data = List.of(records.toString());
        study.protocol = (rows, repeat) -> {
            int[] order = new int[rows.rows()];
            Arrays.setAll(order, row -> row);
            return List.of(new Case(
                    "late",
                    Splitter.TIME.holdOut(rows.withTag(Tag.TIME, order), 0.25, repeat.seed()),
                    "The last rows"));
        };
        study.transform = new TransformProcess.Builder(new Schema.Builder()
                        .addColumnsDouble("sent", "received")
                        .build())
                .doubleColumnsMathOp("surplus", MathOp.Subtract, "sent", "received")
                .build()
                .toJson();
        study.models = List.of("cart");
        study.spaces.put("cart.min_leaf", new IntegerParameterSpace(1, 30));
        study.learners.put("stalling", Learner.of(new Stalling()));
        study.space.put("stalling.depth", "1,2,3");
        study.learners.put(
                "wide",
                Network.of((features, classes) -> new NeuralNetConfiguration.Builder()
                                .updater(new Adam(0.03))
                                .list(
                                        new DenseLayer.Builder()
                                                .nOut(2 * features + classes)
                                                .build(),
                                        new OutputLayer.Builder()
                                                .activation(Activation.SOFTMAX)
                                                .build())
                                .build())
                        .learner()
                        .with("epochs", 3));
        study.search = "random";
        study.trials = 3;
        study.folds = 2;
        return study;
    }

    @Override
    protected List<Side> sides(Study study) {
        return List.of(new Side("half", side -> side.trainShare = 0.5));
    }

    @Override
    protected List<SummaryTable> tables(Results main, Map<String, Results> sides) {
        return List.of(SummaryTable.of(main.models())
                .text("model", model -> model)
                .score(
                        "half",
                        model -> sides.get("half")
                                .mean("records", model, fit -> fit.test().of(Metric.ACCURACY)))
                .build("halved", "With half the rows", "Accuracy."));
    }

    /** A tree. The first task that comes to its third fit never ends it, so that a test can strike in mid-search. */
    static final class Stalling implements Algorithm {
        private static final Parameter<Integer> DEPTH = Parameter.integer("depth", 1, 1, 9, "The tree's depth");
        private static final Learner TREE = Learner.named("cart");

        private int fits;

        @Override
        public String name() {
            return "stalling";
        }

        @Override
        public String summary() {
            return "A tree that stalls once";
        }

        @Override
        public List<Parameter<?>> parameters() {
            return List.of(DEPTH);
        }

        @Override
        public CategoryEncoding categoryEncoding() {
            return TREE.algorithm().categoryEncoding();
        }

        @Override
        public Classifier fit(Dataset train, Settings settings, FitContext context) {
            if (System.getenv("SLURM_JOB_ID") != null && ++fits == 3 && !Files.exists(Path.of(STALLED))) {
                AtomicFiles.write(
                        Path.of(STALLED).toAbsolutePath(),
                        out -> out.write(
                                String.valueOf(ProcessHandle.current().pid()).getBytes(StandardCharsets.UTF_8)));
                new Semaphore(0).acquireUninterruptibly();
            }
            return TREE.algorithm()
                    .fit(train, TREE.with("max_depth", settings.get(DEPTH)).settings(), context);
        }

        @Override
        public Classifier read(ModelInput in, int features, int classes) {
            return TREE.algorithm().read(in, features, classes);
        }
    }
}

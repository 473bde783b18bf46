package org.sluice.baselines.xgboost;

import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import ml.dmlc.xgboost4j.java.XGBoostJNI;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.learn.Algorithm;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.Probabilities;
import org.sluice.core.learn.Rescored;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** XGBoost (Chen and Guestrin 2016) with the histogram method and class weights. */
public final class Xgboost implements Algorithm {
    static final Parameter<Integer> TREES = Parameter.integer(
                    "trees", 100, 1, 100_000, "Boosting rounds; each adds a tree for every class")
            .searched("25..200:25");
    static final Parameter<Integer> MAX_DEPTH = Parameter.integer(
                    "max_depth", 6, 0, 1000, "The most splits on a path; 0 for no limit")
            .searched("3,6");
    static final Parameter<Double> LEARNING_RATE = Parameter.real(
                    "learning_rate", 0.1, 1e-6, 10, "Scales each tree's output")
            .searched("0.05,0.15");
    static final Parameter<Double> MIN_CHILD_WEIGHT = Parameter.real(
            "min_child_weight", 1, 0, 1e9, "The least sum of hessians in a leaf; rows weigh 1 on average");
    static final Parameter<Double> L2 = Parameter.real("l2", 1, 0, 1e9, "The penalty on squared leaf values");
    static final Parameter<Double> SUBSAMPLE =
            Parameter.real("subsample", 1, 0.001, 1, "The share of rows that a tree sees");
    static final Parameter<Double> MAX_FEATURES =
            Parameter.real("max_features", 0.5, 0.001, 1, "The share of features that a tree sees");
    static final Parameter<Integer> BINS = Parameter.integer("bins", 256, 2, 65_536, "Histogram bins for each feature");

    @Override
    public String name() {
        return "xgboost";
    }

    @Override
    public String summary() {
        return "Gradient-boosted trees, on XGBoost4J";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(
                TREES,
                MAX_DEPTH,
                LEARNING_RATE,
                MIN_CHILD_WEIGHT,
                L2,
                SUBSAMPLE,
                MAX_FEATURES,
                BINS,
                ClassWeights.POWER,
                ClassWeights.BENIGN);
    }

    @Override
    public CategoryEncoding categoryEncoding() {
        return CategoryEncoding.CODES;
    }

    @Override
    public Engine engine(Settings settings) {
        return Engine.XGBOOST;
    }

    @Override
    public void start(Settings settings, Device device) {
        NativeLibrary.load(device);
        XGBoostJNI.XGBSetGlobalConfig("{\"verbosity\": 0}");
        GpuProbe.PROOF.require(device);
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        byte[] json = NativeTraining.fit(train, settings, context);
        int classes = train.classes().size();
        BoostedTrees trees = BoosterJson.parse(json, train.width(), classes, context.device());
        return context.device().isGpu()
                ? new Rescored(trees, new NativeScoring(json, classes, context.device())::probabilities)
                : trees;
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        return BoostedTrees.read(in, features, classes);
    }

    @Override
    public Set<String> sharedParameters() {
        return Set.of(TREES.name());
    }

    @Override
    public void predictCandidates(
            Dataset train,
            Dataset validation,
            List<Settings> candidates,
            FitContext context,
            ObjIntConsumer<int[]> predictions) {
        int[] rounds =
                candidates.stream().mapToInt(settings -> settings.get(TREES)).toArray();
        int[] order = Indices.sortedBy(rounds.length, candidate -> rounds[candidate]);
        byte[] json = NativeTraining.fit(train, candidates.get(order[order.length - 1]), context);
        ObjIntConsumer<float[]> decide = (values, candidate) ->
                predictions.accept(new Probabilities(train.classes(), values).mostProbable(), candidate);
        if (context.device().isGpu()) {
            new NativeScoring(json, train.classes().size(), context.device()).predict(validation, rounds, decide);
            return;
        }
        BoostedTrees model =
                BoosterJson.parse(json, train.width(), train.classes().size(), context.device());
        Margins margins = model.startingMargins(validation);
        int done = 0;
        for (int candidate : order) {
            margins.add(model.rounds(done, rounds[candidate]));
            done = rounds[candidate];
            decide.accept(margins.probabilities(), candidate);
        }
    }
}

package org.sluice.baselines.tree;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** Breiman's (2001) random forest, averaging its trees' class shares. */
public final class RandomForest extends TreeAlgorithm {
    private static final Parameter<Integer> TREES =
            trees(100, "Trees in the forest").searched("50..200:50");
    private static final Parameter<String> BOOTSTRAP = Parameter.choice(
            "bootstrap",
            List.of("weighted", "uniform"),
            "Draws each tree's rows in proportion to their weights, or draws them evenly and then weights them");

    @Override
    public String name() {
        return "rf";
    }

    @Override
    public String summary() {
        return "Random forest";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(
                TREES,
                TreeOptions.CRITERION,
                TreeOptions.MAX_DEPTH.searched("8,16,0"),
                TreeOptions.MIN_LEAF,
                TreeOptions.MAX_FEATURES.withDefault("sqrt").searched("sqrt,0.3"),
                TreeOptions.CCP_ALPHA.withDefault(0.004).searched("0,0.001,0.002,0.004,0.008"),
                BOOTSTRAP,
                ClassWeights.POWER,
                ClassWeights.BENIGN);
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        TreeOptions options = TreeOptions.of(settings, train.width());
        List<GrownTree> trees = grow(train, settings, options, context, tree -> tree.cutAt(options.cut()));
        return TreeEnsemble.of(trees, i -> 1, train);
    }

    @Override
    public Set<String> sharedParameters() {
        return Set.of(TREES.name(), TreeOptions.MAX_DEPTH.name(), TreeOptions.CCP_ALPHA.name());
    }

    @Override
    public void predictCandidates(
            Dataset train,
            Dataset validation,
            List<Settings> candidates,
            FitContext context,
            ObjIntConsumer<int[]> predictions) {
        Settings largest = Collections.max(candidates, Comparator.comparing(settings -> settings.get(TREES)));
        List<GrownTree> trees =
                grow(train, largest, TreeOptions.covering(candidates, train.width()), context, tree -> tree);
        List<SharedVotes.Candidate> forests = candidates.stream()
                .map(settings -> new SharedVotes.Candidate(Cut.of(settings), settings.get(TREES)))
                .toList();
        SharedVotes.predict(trees, validation, train.classes().size(), forests, predictions);
    }

    private static List<GrownTree> grow(
            Dataset train,
            Settings settings,
            TreeOptions options,
            FitContext context,
            UnaryOperator<GrownTree> finish) {
        TreeData data = TreeData.of(train);
        Bootstrap bootstrap = new Bootstrap(
                ClassWeights.perRow(train, settings), settings.get(BOOTSTRAP).equals("weighted"));
        try (Monitor.Task task = context.monitor().task("rf", settings.get(TREES))) {
            return Parallel.map(settings.get(TREES), index -> {
                long seed = Seeds.derive(context.seed(), index);
                GrownTree tree = TreeGrower.grow(data, options, bootstrap.draw(Seeds.derive(seed, "rows")), seed);
                task.advance(1);
                return finish.apply(tree);
            });
        }
    }
}

package org.sluice.baselines.tree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** Multi-class AdaBoost (SAMME; Zhu et al. 2009) over pruned trees, starting from the class weights. */
public final class AdaBoost extends TreeAlgorithm {
    private static final Parameter<Integer> TREES =
            trees(30, "The most boosting rounds").searched("10..60:10");
    private static final Parameter<Double> LEARNING_RATE = Parameter.real(
                    "learning_rate", 0.1, 1e-6, 10, "Scales each tree's vote")
            .searched("0.05,0.2");
    /** No row's share of the weight falls below this, so that a later tree can still be made to notice it. */
    private static final double LEAST_WEIGHT = Math.ulp(1.0);

    private record Round(GrownTree tree, double vote) {}

    @Override
    public String name() {
        return "adaboost";
    }

    @Override
    public String summary() {
        return "AdaBoost (SAMME) over pruned trees";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(
                TREES,
                LEARNING_RATE,
                TreeOptions.CRITERION,
                TreeOptions.MAX_DEPTH,
                TreeOptions.MIN_LEAF,
                TreeOptions.MAX_FEATURES.withDefault("0.3"),
                TreeOptions.CCP_ALPHA.withDefault(0.01).searched("0.003,0.01"),
                ClassWeights.POWER,
                ClassWeights.BENIGN);
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        List<Round> rounds = boost(train, settings, context);
        return TreeEnsemble.of(
                rounds.stream().map(Round::tree).toList(), i -> rounds.get(i).vote(), train);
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
        Settings longest = Collections.max(candidates, Comparator.comparing(settings -> settings.get(TREES)));
        List<GrownTree> trees =
                boost(train, longest, context).stream().map(Round::tree).toList();
        List<SharedVotes.Candidate> prefixes = candidates.stream()
                .map(settings -> new SharedVotes.Candidate(Cut.NONE, settings.get(TREES)))
                .toList();
        SharedVotes.predict(trees, validation, train.classes().size(), prefixes, predictions);
    }

    /** Ends early at a tree without errors, or before one that is no better than chance. The first is always kept. */
    private static List<Round> boost(Dataset train, Settings settings, FitContext context) {
        TreeData data = TreeData.of(train);
        TreeOptions options = TreeOptions.of(settings, train.width());
        float[] start = ClassWeights.perRow(train, settings);
        double[] weights =
                IntStream.range(0, start.length).mapToDouble(row -> start[row]).toArray();
        List<Round> rounds = new ArrayList<>();
        try (Monitor.Task task = context.monitor().task("adaboost", settings.get(TREES))) {
            while (rounds.size() < settings.get(TREES)) {
                normalise(weights);
                long seed = Seeds.derive(context.seed(), rounds.size());
                GrownTree tree = TreeGrower.grow(data, options, row -> weights[row], seed)
                        .cutAt(options.cut());
                boolean[] wrong = mistakes(tree.tree(), data);
                double error = 0;
                for (int row = 0; row < wrong.length; row++) {
                    error += wrong[row] ? weights[row] : 0;
                }
                double odds = (1 - error) / error * (data.classes() - 1);
                if (error == 0 || odds <= 1) {
                    if (error == 0 || rounds.isEmpty()) {
                        rounds.add(round(tree, 1));
                    }
                    break;
                }
                double vote = settings.get(LEARNING_RATE) * StrictMath.log(odds);
                rounds.add(round(tree, vote));
                double boost = StrictMath.exp(vote);
                for (int row = 0; row < wrong.length; row++) {
                    weights[row] *= wrong[row] ? boost : 1;
                }
                task.advance(1);
            }
        }
        return rounds;
    }

    private static Round round(GrownTree tree, double vote) {
        return new Round(new GrownTree(tree.tree().votingWith((float) vote), tree.risks()), vote);
    }

    private static void normalise(double[] weights) {
        double sum = 0;
        for (double weight : weights) {
            sum += weight;
        }
        for (int row = 0; row < weights.length; row++) {
            weights[row] = weights[row] > 0 ? Math.max(LEAST_WEIGHT, weights[row] / sum) : 0;
        }
    }

    private static boolean[] mistakes(Tree tree, TreeData data) {
        boolean[] wrong = new boolean[data.rows()];
        Parallel.forRanges(data.rows(), TreeEnsemble.BLOCK_ROWS, (first, last) -> {
            Splits.Visitor check = (node, reached, from, to) -> {
                if (tree.splits().isLeaf(node)) {
                    int predicted = tree.favourite(node);
                    for (int i = from; i < to; i++) {
                        wrong[reached[i]] = data.labels()[reached[i]] != predicted;
                    }
                }
            };
            tree.splits().route(data.columns(), Indices.range(first, last), new int[last - first], check);
        });
        return wrong;
    }
}

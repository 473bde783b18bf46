package org.sluice.baselines.tree;

import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.sluice.core.InputException;
import org.sluice.core.VectorApi;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** A classification tree with minimal cost-complexity pruning (Breiman et al. 1984). */
public final class Cart extends TreeAlgorithm {
    private static final int LONGEST_SEARCHED_PATH = 50;

    @Override
    public String name() {
        return "cart";
    }

    @Override
    public String summary() {
        return "One decision tree, with cost-complexity pruning";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(
                TreeOptions.CRITERION.searched("gini,entropy"),
                TreeOptions.MAX_DEPTH.searched("8,12,16,0"),
                TreeOptions.MIN_LEAF.searched("1,6"),
                TreeOptions.MAX_FEATURES,
                TreeOptions.CCP_ALPHA.withDefault(0.003).searched("0,0.0001,0.0003,0.001,0.003,0.01"),
                ClassWeights.POWER.withDefault(0.75),
                ClassWeights.BENIGN);
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        TreeOptions options = TreeOptions.of(settings, train.width());
        GrownTree tree = grow(train, settings, options, context.seed()).cutAt(options.cut());
        return TreeEnsemble.of(List.of(tree), i -> 1, train);
    }

    /**
     * {@return zero, then every {@code ccp_alpha} at which the tree of these prepared training rows loses a branch, in
     * ascending order} The last leaves only the root. The settings' own {@code ccp_alpha} plays no part.
     * @param train prepared training rows
     * @param settings those of {@code cart}
     * @param seed decides every random choice
     */
    public static double[] alphaPath(Dataset train, Settings settings, long seed) {
        VectorApi.require();
        train.requireTrainable();
        train.requireFinite();
        if (train.width() == 0) {
            return new double[] {0};
        }
        TreeOptions options = TreeOptions.of(settings.with(TreeOptions.CCP_ALPHA.name(), 0), train.width());
        return AlphaPath.of(grow(train, settings, options, seed));
    }

    /** Up to {@value #LONGEST_SEARCHED_PATH} evenly spaced steps of the {@link #alphaPath}. */
    @Override
    public List<String> path(String parameter, Dataset train, Settings settings, FitContext context) {
        if (!parameter.equals(TreeOptions.CCP_ALPHA.name())) {
            throw new InputException(
                    "Of cart's parameters only ccp_alpha has a path. Give " + parameter + " as a list or a range.");
        }
        double[] alphas = alphaPath(train, settings, context.seed());
        int steps = Math.min(alphas.length, LONGEST_SEARCHED_PATH);
        return IntStream.range(0, steps)
                .mapToObj(step -> Double.toString(alphas[(int) ((long) step * alphas.length / steps)]))
                .toList();
    }

    @Override
    public Set<String> sharedParameters() {
        return Set.of(TreeOptions.MAX_DEPTH.name(), TreeOptions.CCP_ALPHA.name());
    }

    @Override
    public void predictCandidates(
            Dataset train,
            Dataset validation,
            List<Settings> candidates,
            FitContext context,
            ObjIntConsumer<int[]> predictions) {
        GrownTree tree =
                grow(train, candidates.getFirst(), TreeOptions.covering(candidates, train.width()), context.seed());
        List<SharedVotes.Candidate> cuts = candidates.stream()
                .map(settings -> new SharedVotes.Candidate(Cut.of(settings), 1))
                .toList();
        SharedVotes.predict(List.of(tree), validation, train.classes().size(), cuts, predictions);
    }

    private static GrownTree grow(Dataset train, Settings settings, TreeOptions options, long seed) {
        float[] weights = ClassWeights.perRow(train, settings);
        return TreeGrower.grow(TreeData.of(train), options, row -> weights[row], seed);
    }
}

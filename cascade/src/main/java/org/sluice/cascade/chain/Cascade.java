package org.sluice.cascade.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.sluice.cascade.filter.Boosting;
import org.sluice.cascade.filter.FilterParameters;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.SwapNoise;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.device.Nd4jRuntime;
import org.sluice.core.learn.Algorithm;
import org.sluice.core.learn.BenignDistance;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.param.Document;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** CANID's filters in a chain, with class costs, hard-row sampling and several grown networks a stage. */
public final class Cascade implements Algorithm {
    private static final String NAME = "cascade";
    private static final String BOOSTRON = "boostron";
    private static final Parameter<Integer> HIDDEN = FilterParameters.HIDDEN.withDefault(32);
    private static final Parameter<Integer> PASSES = FilterParameters.PASSES.withDefault(5);
    private static final Parameter<Integer> FEATURES = FilterParameters.FEATURES.withDefault(6);
    private static final Parameter<Integer> MEMBERS = Parameter.integer("members", 5, 1, 1000, "Networks in a stage");
    /** {@value #BOOSTRON}, or a {@link Learner}. */
    private static final Parameter<Object> FILTER = Parameter.custom(
            "filter",
            BOOSTRON,
            "boostron or the name of another model that learns from labels, such as mlp or one of --models",
            Cascade::filter,
            "What a stage's members are");

    private static final Parameter<Double> WEIGHT_POWER = ClassWeights.POWER.searched("0.8,1,1.2");
    private static final Parameter<Double> BENIGN_WEIGHT = ClassWeights.BENIGN.withDefault(4.0);
    private static final Parameter<Double> L2 = Parameter.real(
                    "l2", 0.02, 1e-6, 1000, "The penalty on a hidden neuron's weights")
            .searched("0.005,0.02,0.1");
    private static final Parameter<Double> RULE_SHARE = Parameter.real(
            "rule_share",
            0.5,
            0,
            1,
            "The share of neurons that start as a rule on ranges of two features, not as a stump");
    private static final Parameter<String> LOSS = Parameter.choice(
            "loss", List.of("madaboost", "adaboost"), "Whether a misclassified row's weight is capped at its cost");
    private static final Parameter<String> ORDER =
            Parameter.choice("order", List.of("easiest", "largest"), "Which classes are filtered out first");
    private static final Parameter<Double> SPACING_POWER = Parameter.real(
            "spacing_power", 0.6, 0, 1, "Features are ranked again with a row weighing (size of its class)^-power");
    private static final Parameter<Integer> SAMPLE_ROWS = Parameter.integer(
            "sample_rows",
            1200,
            10,
            Integer.MAX_VALUE,
            "Rows of its own class and of the benign class that a member learns from; it gets a third as many of each other class");
    private static final Parameter<Double> HARD_SHARE = Parameter.real(
            "hard_share", 0.8, 0, 0.99, "The share of a sample that goes to rows which earlier members got wrong");
    private static final Parameter<Integer> POOL_ROWS = Parameter.integer(
            "pool_rows", 50_000, 10, Integer.MAX_VALUE, "Rows of each class that samples are drawn from");
    private static final Parameter<Integer> NOISE_ROWS = Parameter.integer(
            "noise_rows",
            600,
            0,
            100_000,
            "Smaller attack classes grow to this size with copies that take some features from benign rows");
    private static final Parameter<Double> NOISE_SHARE = Parameter.real(
            "noise_share",
            0.12,
            0,
            0.5,
            "The mean share of features that such a copy takes; less raises precision, more recall");
    private static final Parameter<Integer> LAST_MEMBERS = Parameter.integer(
            "last_members", 10, 0, 1000, "Networks in the last stage, which claims benign rows; 0 leaves it out");
    private static final Parameter<Integer> LAST_FEATURES =
            Parameter.integer("last_features", 23, 1, 500, "Features that a neuron of the last stage sees");
    private static final Parameter<Integer> MIXED_ROWS = Parameter.integer(
            "mixed_rows",
            1200,
            0,
            1_000_000,
            "Rows that are part attack and part benign, which each network of the last stage learns to turn away");

    private static final Parameter<Double> SCREEN = Parameter.real(
            "screen",
            0.001,
            0,
            0.5,
            "Where less probability than this is at stake, a prediction asks only a stage's first network; 0 asks all");

    private static final double OUTPUT_LAMBDA = 0.05;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String summary() {
        return "Sluice's cascade of boosted neural filters, built for rare classes";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(
                HIDDEN,
                PASSES,
                FilterParameters.ROUNDS,
                FEATURES,
                MEMBERS,
                FILTER,
                WEIGHT_POWER,
                BENIGN_WEIGHT,
                L2,
                RULE_SHARE,
                LOSS,
                ORDER,
                SPACING_POWER,
                SAMPLE_ROWS,
                HARD_SHARE,
                POOL_ROWS,
                NOISE_ROWS,
                NOISE_SHARE,
                LAST_MEMBERS,
                LAST_FEATURES,
                MIXED_ROWS,
                BenignDistance.LANDMARKS,
                SCREEN);
    }

    @Override
    public boolean memorises(Settings settings) {
        return borrowed(settings)
                .filter(learner -> learner.algorithm().memorises(learner.settings()))
                .isPresent();
    }

    @Override
    public CategoryEncoding categoryEncoding() {
        return CategoryEncoding.ONE_HOT;
    }

    @Override
    public Engine engine(Settings settings) {
        return borrowed(settings).map(Learner::engine).orElse(Engine.ND4J_SCORING);
    }

    @Override
    public Optional<String> lacks(Settings settings, Set<String> searched) {
        return borrowed(settings)
                .filter(learner -> !searched.contains(FILTER.name()))
                .flatMap(learner -> learner.algorithm().lacks(learner.settings(), Set.of()));
    }

    @Override
    public void start(Settings settings, Device device) {
        borrowed(settings).ifPresent(learner -> learner.start(device));
        if (device.isGpu() && borrowed(settings).isEmpty()) {
            Nd4jRuntime.start(device);
        }
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        long seed = context.seed();
        Pool pool = Pool.draw(
                train,
                settings.get(POOL_ROWS),
                settings.get(SPACING_POWER),
                NoisyCopies.withinMemory(
                        new SwapNoise(settings.get(NOISE_ROWS), settings.get(NOISE_SHARE)), train, context.monitor()),
                Seeds.derive(seed, "pool"));
        if (pool.size() < train.rows()) {
            context.monitor()
                    .note(String.format(
                            Locale.ROOT,
                            "cascade drew its samples from %,d of %,d training rows, at most %,d a class (cascade.%s).",
                            pool.size(),
                            train.rows(),
                            settings.get(POOL_ROWS),
                            POOL_ROWS.name()));
        }
        Chain chain = learn(pool, settings, context);
        return context.device().isGpu() ? chain.on(context.device()).orElse(chain) : chain;
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        return Chain.read(in, features, classes);
    }

    private static Chain learn(Pool pool, Settings settings, FitContext context) {
        long seed = context.seed();
        Growth growth = growth(settings);
        double[] costs = classCosts(pool, settings);
        int members = settings.get(MEMBERS);
        int lastMembers = pool.rows().schema().benignLabel() < 0 ? 0 : settings.get(LAST_MEMBERS);
        int rows = settings.get(SAMPLE_ROWS);
        double hardShare = settings.get(HARD_SHARE);
        StageLearning stages = new StageLearning(pool, growth, members, rows, hardShare, settings.get(SCREEN), costs);
        LastStageLearning lastStage = new LastStageLearning(
                pool,
                lastMembers,
                rows,
                settings.get(MIXED_ROWS),
                settings.get(BenignDistance.LANDMARKS),
                hardShare,
                costs);
        int[] order = settings.get(ORDER).equals("easiest")
                ? ClassOrder.easiestFirst(pool, growth, Seeds.derive(seed, "order"))
                : ClassOrder.largestFirst(pool);

        int count = order.length - 1;
        Stage[] links = new Stage[count];
        List<LastStage> last = new ArrayList<>();
        try (Monitor.Task progress =
                context.monitor().task("Networks of " + NAME, (long) count * members + lastMembers)) {
            // A stage's rows are chosen by their true class, so no stage waits for another. The last takes longest, and
            // starts first.
            Parallel.forEach(count + 1, job -> {
                int depth = job - 1;
                if (job > 0) {
                    links[depth] = stages.learn(
                            depth,
                            Arrays.copyOfRange(order, depth, order.length),
                            members(growth, settings, context),
                            Seeds.derive(seed, order[depth]),
                            progress);
                } else if (lastMembers > 0) {
                    Growth wide = growth.wide(settings.get(LAST_FEATURES));
                    last.add(lastStage.learn(
                            count, members(wide, settings, context), Seeds.derive(seed, "last"), progress));
                }
            });
        }
        return new Chain(
                pool.respacing(), List.of(links), order[count], last.stream().findFirst());
    }

    private static MemberLearner<?> members(Growth growth, Settings settings, FitContext context) {
        return borrowed(settings)
                .<MemberLearner<?>>map(learner -> new MemberLearner.Borrowed(learner, context))
                .orElseGet(() -> new MemberLearner.Boosted(growth));
    }

    private static Growth growth(Settings settings) {
        float cap = settings.get(LOSS).equals("adaboost") ? Boosting.ADABOOST : Boosting.MADABOOST;
        return new Growth(
                settings.get(HIDDEN),
                settings.get(FEATURES),
                settings.get(RULE_SHARE),
                settings.get(PASSES),
                new Boosting(settings.get(FilterParameters.ROUNDS), settings.get(L2), OUTPUT_LAMBDA, cap));
    }

    /** What each class's rows cost together. */
    private static double[] classCosts(Pool pool, Settings settings) {
        return ClassWeights.totals(
                Arrays.stream(pool.classSizes()).asDoubleStream().toArray(),
                settings.get(WEIGHT_POWER),
                pool.rows().schema().benignLabel(),
                settings.get(BENIGN_WEIGHT));
    }

    /** The samples' costs already weigh the classes, so the borrowed learner must not weigh them again. */
    private static Optional<Learner> borrowed(Settings settings) {
        return Optional.of(settings.get(FILTER))
                .filter(Learner.class::isInstance)
                .map(Learner.class::cast)
                .map(Learner::withoutClassWeights);
    }

    private static Object filter(String text) {
        return Document.shown(text).equalsIgnoreCase(BOOSTRON) ? BOOSTRON : Learner.parseSetting(text, NAME);
    }
}

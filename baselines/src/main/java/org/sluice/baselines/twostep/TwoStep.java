package org.sluice.baselines.twostep;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.sluice.baselines.tree.Cart;
import org.sluice.baselines.xgboost.Xgboost;
import org.sluice.core.InputException;
import org.sluice.core.Seeds;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.MixedRows;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.learn.Algorithm;
import org.sluice.core.learn.BenignDistance;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.Probabilities;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** Any model, trained on benign against attack. It can have the {@link MixedRows} and {@link BenignDistance} that the cascade has. */
public final class TwoStep implements Algorithm {
    private static final String NAME = "two-step";

    private static final Parameter<Learner> FILTER = Parameter.custom(
            "filter",
            Learner.of(new Xgboost()),
            "the name of another model that learns from labels, such as rf or one of --models",
            text -> Learner.parseSetting(text, NAME),
            "The model that tells benign from attack");
    private static final Parameter<Double> MIXED_SHARE = Parameter.real(
            "mixed_share",
            0,
            0,
            10,
            "For each benign row, this many rows that are part attack and part benign count as attacks");
    private static final Parameter<Integer> LANDMARKS = BenignDistance.LANDMARKS.withDefault(0);
    private static final Parameter<Double> WEIGHT_POWER = ClassWeights.POWER.withDefault(0.0);

    /** What all mixed rows weigh together, beside all attack rows. */
    private static final double MIXED_WEIGHT = 0.3;

    /** Naming needs few rows. */
    private static final int MOST_NAMED = 5000;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String summary() {
        return "Another model tells benign from attack, and a tree names the attack";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(FILTER, MIXED_SHARE, LANDMARKS, WEIGHT_POWER, ClassWeights.BENIGN);
    }

    @Override
    public boolean runsByDefault() {
        return false;
    }

    /** Every model can take these. */
    @Override
    public CategoryEncoding categoryEncoding() {
        return CategoryEncoding.ONE_HOT;
    }

    @Override
    public Engine engine(Settings settings) {
        return settings.get(FILTER).engine();
    }

    @Override
    public Optional<String> lacks(Settings settings, Set<String> searched) {
        Learner filter = settings.get(FILTER);
        return searched.contains(FILTER.name())
                ? Optional.empty()
                : filter.algorithm().lacks(filter.settings(), Set.of());
    }

    @Override
    public void start(Settings settings, Device device) {
        settings.get(FILTER).start(device);
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        int benign = train.schema().benignLabel();
        if (benign < 0) {
            throw new InputException(NAME + " needs benign training rows. Name their class with --benign.");
        }
        Dataset attacks = train.attackRows();
        Model namer = Learner.of(new Cart())
                .fit(ClassSamples.draw(attacks, size -> MOST_NAMED, context.seed()), context.seed());

        Model filter =
                settings.get(FILTER).withoutClassWeights().fit(twoClasses(train, settings, context.seed()), context);
        Dataset benignRows = train.benignRows();
        int landmarks = settings.get(LANDMARKS);
        return new TwoSteps(
                filter,
                namer,
                benign,
                landmarks == 0
                        ? Optional.empty()
                        : BenignDistance.fit(benignRows, TwoSteps.logOdds(filter, benignRows), landmarks));
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        return TwoSteps.read(in, features, classes);
    }

    /** The attacks together weigh what the benign rows do before their own weight, and share that by the class weight power. */
    private static Dataset twoClasses(Dataset train, Settings settings, long seed) {
        int benign = train.schema().benignLabel();
        int benignRows = train.classCounts()[benign];
        int mixed = (int) Math.min(Integer.MAX_VALUE / 2.0, settings.get(MIXED_SHARE) * benignRows);
        Dataset all = new MixedRows(train).after(Indices.range(0, train.rows()), mixed, Seeds.derive(seed, "mixed"));
        int[] sides = Arrays.stream(all.labels())
                .map(label -> label == benign ? 0 : 1)
                .toArray();

        float[] weights = Arrays.copyOf(ClassWeights.perRow(train, settings.get(WEIGHT_POWER)), all.rows());
        double[] totals = new double[2];
        IntStream.range(0, train.rows()).forEach(row -> totals[sides[row]] += weights[row]);
        double[] wanted = {settings.get(ClassWeights.BENIGN) * train.rows() / 2, train.rows() / 2.0};
        for (int row = 0; row < weights.length; row++) {
            weights[row] = (float)
                    (row < train.rows()
                            ? weights[row] * wanted[sides[row]] / totals[sides[row]]
                            : MIXED_WEIGHT * wanted[1] / mixed);
        }
        return all.withLabels(Probabilities.TWO_CLASSES, sides).withWeights(weights);
    }
}

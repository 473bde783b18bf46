package org.sluice.baselines.mlp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import org.sluice.baselines.fused.Target;
import org.sluice.baselines.network.FittedNetwork;
import org.sluice.baselines.network.NetworkAlgorithm;
import org.sluice.baselines.wiring.Wiring;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;

/** Learns to rebuild benign rows through a narrow layer, and answers unknown for a row that it rebuilds badly. */
public final class Autoencoder extends NetworkAlgorithm {
    private static final Parameter<Hidden> HIDDEN =
            Mlp.HIDDEN.withDefault(Hidden.parse("128x32x128")).searched("64x8x64,128x32x128,256x64x256");
    private static final Parameter<Double> FALSE_ALARMS = Parameter.real(
            "false_alarms",
            0.01,
            0,
            0.5,
            "The share of benign rows that it answers unknown, measured on rows that it did not learn from");
    /** The part of the benign rows that sets the threshold. */
    private static final double SET_ASIDE = 0.2;

    @Override
    public String name() {
        return "autoencoder";
    }

    @Override
    public String summary() {
        return "Learns from benign rows alone and answers benign or unknown, on DL4J";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(
                HIDDEN,
                Mlp.ACTIVATION.searched("relu,tanh"),
                FALSE_ALARMS,
                EPOCHS,
                BATCH,
                LEARNING_RATE,
                Mlp.L2,
                PATIENCE,
                OPTIMIZER);
    }

    @Override
    public boolean learnsFromBenignRowsOnly() {
        return true;
    }

    @Override
    protected Target target() {
        return Target.FEATURES;
    }

    @Override
    protected Wiring configure(Settings settings, int features, int outputs) {
        return architecture(settings, features).configure(Mlp.common(settings));
    }

    @Override
    protected Optional<float[]> initialParameters(
            Settings settings, int features, int outputs, SplittableRandom random) {
        return Optional.of(architecture(settings, features).initialParameters(random));
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        Split parts = Splitter.RANDOM.holdOut(train, SET_ASIDE, Seeds.derive(context.seed(), "threshold"));
        FittedNetwork network = train(parts.train().dense(), settings, context);
        Architecture shape = architecture(settings, train.width());
        Hidden narrowed = narrowed(settings, train.width());
        if (!narrowed.equals(settings.get(HIDDEN))) {
            context.monitor()
                    .note("autoencoder has the layers " + narrowed
                            + ", since its narrowest may have at most half as many units as the " + train.width()
                            + " features.");
        }
        float[] parameters = network.parameters();
        Dataset judged = parts.test().rows() > 0 ? parts.test() : train;
        double[] errors = shape.scoring(parameters).squaredErrors(judged);
        Arrays.sort(errors);
        // Alarming strictly above the k-th highest of n errors flags k/(n + 1) of new rows like them, on average.
        int k = (int) (settings.get(FALSE_ALARMS) * (errors.length + 1) + 1e-9);
        if (k == 0) {
            context.monitor()
                    .note(String.format(
                            Locale.ROOT,
                            "autoencoder has only %,d benign rows to set its threshold, so it may flag 1 benign row in %,d, which is more than autoencoder.%s.",
                            errors.length,
                            errors.length + 1,
                            FALSE_ALARMS.name()));
        }
        return new Reconstruction(shape, parameters, errors[errors.length - Math.max(1, k)], network.device());
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        in.require(classes == 2, "the classes benign and unknown");
        return Reconstruction.read(in, features);
    }

    private Architecture architecture(Settings settings, int features) {
        return Architecture.of(features, narrowed(settings, features), features, Mlp.squash(settings), target());
    }

    /** Through layers as wide as a row, a network learns to copy any row, attacks too. */
    private static Hidden narrowed(Settings settings, int features) {
        List<Integer> sizes = new ArrayList<>(settings.get(HIDDEN).sizes());
        int narrowest = Collections.min(sizes);
        sizes.set(sizes.indexOf(narrowest), Math.min(narrowest, Math.max(1, features / 2)));
        return new Hidden(sizes);
    }
}

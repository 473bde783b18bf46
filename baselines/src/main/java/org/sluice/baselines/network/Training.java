package org.sluice.baselines.network;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.optimize.api.TrainingListener;
import org.sluice.baselines.fused.FusedPlan;
import org.sluice.baselines.fused.FusedScoring;
import org.sluice.baselines.fused.FusedTraining;
import org.sluice.baselines.fused.Fusion;
import org.sluice.baselines.fused.Target;
import org.sluice.baselines.wiring.Blueprint;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.device.Device;
import org.sluice.core.device.Nd4jRuntime;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Probabilities;
import org.sluice.core.param.Settings;

/** The epochs of one fit, with early stopping on a part of the training rows. */
final class Training {
    private static final int VALIDATION_ONE_IN = 10;
    /** A smaller fall in the validation loss does not count as progress. */
    private static final double TOLERANCE = 1e-4;
    /** Products of larger parameters overflow. */
    private static final float LARGEST_PARAMETER = 0x1p50f;
    /** A fit has diverged if its loss ends this many times above both guessing and its start. */
    private static final double DIVERGED = 3;

    private static final int SAMPLED_ROWS = 512;
    private static final long MOST_VALUES_IN_A_BATCH = 1 << 29;

    private final Blueprint blueprint;
    private final Target target;
    private final Dataset train;
    private final Settings settings;
    private final FitContext context;
    private final Device device;
    private final SplittableRandom random;
    private final Dataset validation;
    private final int[] order;
    private final int batch;

    Training(Blueprint blueprint, Target target, Dataset rows, Settings settings, FitContext context) {
        this.blueprint = blueprint;
        this.settings = settings;
        this.context = context;
        this.target = target;
        train = target == Target.CLASS ? rows.withWeights(ClassWeights.perRow(rows, settings)) : rows;
        device = Nd4jRuntime.deviceFor(context.device());
        random = new SplittableRandom(context.seed());
        BitSet held = settings.get(NetworkAlgorithm.PATIENCE) > 0 ? validationRows(rows, random) : new BitSet();
        validation = train.select(held.stream().toArray()).dense();
        order = Indices.where(train.rows(), row -> !held.get(row));
        batch = Math.min(settings.get(NetworkAlgorithm.BATCH), order.length);
        if ((long) batch * blueprint.valuesInARow() > MOST_VALUES_IN_A_BATCH) {
            throw new InputException("A batch of " + batch + " rows is too large for this network. Lower "
                    + settings.owner() + ".batch to " + MOST_VALUES_IN_A_BATCH / blueprint.valuesInARow() + ".");
        }
    }

    /** {@code draw} may give the first parameters. */
    FittedNetwork run(Function<SplittableRandom, Optional<float[]>> draw, List<TrainingListener> listeners) {
        float[] start = draw.apply(random).orElseGet(this::drawAsConfigured);
        long seed = Seeds.derive(context.seed(), "dropout");
        boolean mayFuse = !device.isGpu()
                && listeners.isEmpty()
                && settings.get(NetworkAlgorithm.OPTIMIZER).equals("fused");
        Optional<Fusion> fusion = mayFuse ? Fusion.of(blueprint, target) : Optional.empty();
        if (fusion.isPresent()) {
            FusedTraining fused = new FusedTraining(fusion.get(), start, train, batch, new SplittableRandom(seed));
            return run(start, new Stepper() {
                @Override
                public void step(int[] order, int from, int to, int epoch) {
                    fused.step(order, from, to, epoch);
                }

                @Override
                public float[] parameters() {
                    return fused.parameters();
                }
            });
        }
        return Nd4jRuntime.run(
                device,
                () -> DeviceRows.use(train, target, device, rows -> {
                    StockNetwork network = StockNetwork.forTraining(blueprint, target, start, seed, listeners);
                    return run(start, new StockStepper(blueprint, network, rows, listeners));
                }));
    }

    private float[] drawAsConfigured() {
        return Nd4jRuntime.run(device, () -> {
            try {
                return StockNetwork.drawn(blueprint, Seeds.derive(context.seed(), "weights"))
                        .parameters();
            } catch (RuntimeException e) {
                throw blueprint.misfit(e);
            }
        });
    }

    private FittedNetwork run(float[] start, Stepper stepper) {
        int epochs = settings.get(NetworkAlgorithm.EPOCHS);
        int patience = validation.rows() > 0 ? settings.get(NetworkAlgorithm.PATIENCE) : epochs;
        // The statistics of a short last batch would mislead batch normalisation, so it overlaps the one before.
        int latestStart = normalises() ? order.length - batch : order.length;
        float[] best = start;
        double lowest = Double.POSITIVE_INFINITY;
        try (Monitor.Task task = context.monitor().task(settings.owner(), epochs)) {
            for (int epoch = 0, idle = 0; epoch < epochs && idle < patience; epoch++) {
                Seeds.shuffleFront(order, order.length, random);
                stepper.startEpoch();
                for (int from = 0; from < order.length; from += batch) {
                    stepper.step(order, Math.min(from, latestStart), Math.min(order.length, from + batch), epoch);
                }
                stepper.endEpoch();
                float[] current = stepper.parameters();
                for (float parameter : current) {
                    requireStable(Math.abs(parameter) < LARGEST_PARAMETER);
                }
                double loss = loss(current, validation);
                idle = loss < lowest - TOLERANCE ? 0 : idle + 1;
                if (loss <= lowest) {
                    lowest = loss;
                    best = current;
                }
                task.advance(1);
            }
        }
        requireStable(!isFarWorse(best, start));
        return new FittedNetwork(blueprint, best, device);
    }

    /** A sample clears nearly every fit, so that only a suspect one pays for all rows. */
    private boolean isFarWorse(float[] fitted, float[] start) {
        // To guess a feature is to answer the middle of [0, 1].
        double guessing = target == Target.CLASS ? Math.log(blueprint.classes()) : blueprint.features() / 4.0;
        double bound = DIVERGED * guessing;
        if (loss(
                        fitted,
                        train.select(Arrays.copyOf(order, Math.min(order.length, SAMPLED_ROWS)))
                                .dense())
                <= bound) {
            return false;
        }
        return loss(fitted, train) > Math.max(bound, DIVERGED * loss(start, train));
    }

    private void requireStable(boolean stable) {
        if (!stable) {
            throw new InputException("The " + settings.owner()
                    + " network's loss diverged. Lower its learning rate, or scale the features.");
        }
    }

    private boolean normalises() {
        return blueprint.wiring().vertices().stream().anyMatch(vertex -> vertex.core() instanceof BatchNormalization);
    }

    /** A tenth of each class, rounded down: the rarest classes need all their rows for training. */
    private static BitSet validationRows(Dataset train, SplittableRandom random) {
        BitSet held = new BitSet();
        for (int[] rows : train.rowsByClass()) {
            Arrays.stream(Seeds.sample(rows, rows.length / VALIDATION_ONE_IN, random))
                    .forEach(held::set);
        }
        return held;
    }

    /** 0 without rows, so that the last epoch is kept. */
    private double loss(float[] parameters, Dataset rows) {
        if (rows.rows() == 0) {
            return 0;
        }
        return target == Target.CLASS ? crossEntropy(parameters, rows) : squaredError(parameters, rows);
    }

    private double squaredError(float[] parameters, Dataset rows) {
        FusedPlan plan = Fusion.of(blueprint, target).orElseThrow().plan();
        return Arrays.stream(new FusedScoring(plan, parameters).squaredErrors(rows))
                        .sum()
                / rows.rows();
    }

    private double crossEntropy(float[] parameters, Dataset rows) {
        Probabilities probabilities =
                new Probabilities(rows.classes(), new FittedNetwork(blueprint, parameters, device).probabilities(rows));
        float[] weights = rows.weights();
        double sum = 0;
        double total = 0;
        for (int row = 0; row < rows.rows(); row++) {
            sum -= weights[row] * Math.log(Math.max(1e-7, probabilities.get(row, rows.labels()[row])));
            total += weights[row];
        }
        return total > 0 ? sum / total : 0;
    }
}

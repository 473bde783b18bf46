package org.sluice.baselines.mlp;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.WorkspaceMode;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Names;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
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

    private final Dataset train;
    private final Settings settings;
    private final Monitor monitor;
    private final Device device;
    private final Architecture shape;
    private final SplittableRandom random;
    private final float[] weights;

    Training(Dataset train, Settings settings, FitContext context) {
        this.train = train;
        this.settings = settings;
        monitor = context.monitor();
        Nd4jRuntime.start(context.device());
        device = Nd4jRuntime.deviceFor(context.device());
        Squash squash = Names.constant("activation", settings.get(Mlp.ACTIVATION), Squash.class);
        shape = Architecture.of(
                train.width(), settings.get(Mlp.HIDDEN), train.classes().size(), squash);
        random = new SplittableRandom(context.seed());
        weights = ClassWeights.perRow(train, settings);
    }

    /** One step on the rows that {@code order} names from {@code from} up to {@code to}. */
    @FunctionalInterface
    private interface Step {
        void fit(MultiLayerNetwork network, int[] order, int from, int to);
    }

    Perceptron run() {
        if (isFused()) {
            try (Batches batches = new Batches(train, weights)) {
                return run(batches::fit);
            }
        }
        try {
            return DeviceRows.RESIDENT.use(
                    train, weights, device, () -> new DeviceRows(train, weights), rows -> run(rows::fit));
        } finally {
            Nd4jRuntime.leave(device);
        }
    }

    private boolean isFused() {
        return !device.isGpu() && settings.get(Mlp.OPTIMIZER).equals("fused");
    }

    private Perceptron run(Step step) {
        BitSet held = settings.get(Mlp.PATIENCE) > 0 ? validationRows() : new BitSet();
        int[] order =
                IntStream.range(0, train.rows()).filter(row -> !held.get(row)).toArray();
        Dataset validation =
                train.withWeights(weights).select(held.stream().toArray()).dense();
        int batch = Math.min(settings.get(Mlp.BATCH), order.length);
        int epochs = settings.get(Mlp.EPOCHS);
        // Left to the collector: closing a network forces a full collection.
        FusedNetwork network = network(batch);
        try (Monitor.Task task = monitor.task("mlp", epochs)) {
            Perceptron best = snapshot(network);
            double lowest = Double.POSITIVE_INFINITY;
            for (int epoch = 0, idle = 0;
                    epoch < epochs && (held.isEmpty() || idle < settings.get(Mlp.PATIENCE));
                    epoch++) {
                Seeds.shuffleFront(order, order.length, random);
                for (int from = 0; from < order.length; from += batch) {
                    step.fit(network, order, from, Math.min(order.length, from + batch));
                }
                Perceptron current = snapshot(network);
                double loss = loss(current, validation);
                idle = loss < lowest - TOLERANCE ? 0 : idle + 1;
                if (loss <= lowest) {
                    lowest = loss;
                    best = current;
                }
                task.advance(1);
            }
            return best;
        }
    }

    /** A tenth of each class, rounded down: the rarest classes need all their rows for training. */
    private BitSet validationRows() {
        BitSet held = new BitSet();
        for (int[] rows : train.rowsByClass()) {
            Arrays.stream(Seeds.sample(rows, rows.length / VALIDATION_ONE_IN, random))
                    .forEach(held::set);
        }
        return held;
    }

    private FusedNetwork network(int batch) {
        boolean fused = isFused();
        FusedNetwork network = new FusedNetwork(shape.configure(new NeuralNetConfiguration.Builder()
                .updater(new Adam(settings.get(Mlp.LEARNING_RATE)))
                .l2(settings.get(Mlp.L2))
                .trainingWorkspaceMode(fused ? WorkspaceMode.NONE : WorkspaceMode.ENABLED)));
        network.init(Nd4j.createFromArray(shape.initialParameters(random)), false);
        if (fused) {
            network.optimizeWith(new FusedOptimizer(network, shape, settings.get(Mlp.L2), batch));
        }
        return network;
    }

    private Perceptron snapshot(FusedNetwork network) {
        float[] parameters = network.params().data().asFloat();
        for (float parameter : parameters) {
            if (!Float.isFinite(parameter)) {
                throw new InputException(
                        "The mlp's weights overflowed. Scale the features, or lower mlp.learning_rate.");
            }
        }
        return new Perceptron(shape, parameters, device);
    }

    /** The weighted mean cross-entropy; 0 without rows, so that the last epoch is kept. */
    private static double loss(Perceptron model, Dataset rows) {
        Probabilities probabilities = new Probabilities(rows.classes(), model.probabilities(rows));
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

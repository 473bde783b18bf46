package org.sluice.baselines.mlp;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.factory.Nd4j;
import org.sluice.baselines.math.Stored;
import org.sluice.core.Names;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.device.Nd4jBatches;
import org.sluice.core.device.Nd4jRuntime;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.Rescored;

/** A fitted {@link Mlp}. It keeps the DL4J network's parameters, and predicts without loading ND4J. */
public final class Perceptron implements Classifier {
    private static final int BLOCK_ROWS = 128;

    private final Architecture shape;
    private final float[] parameters;
    private final List<Layer> layers;
    private final Device device;

    Perceptron(Architecture shape, float[] parameters, Device device) {
        this.shape = shape;
        this.parameters = parameters;
        this.device = device;
        layers = shape.layers(parameters);
    }

    /** A plain DL4J network with the same outputs. */
    public MultiLayerNetwork toNetwork() {
        return toNetwork(device);
    }

    @Override
    public Optional<Classifier> on(Device target) {
        MultiLayerNetwork network = toNetwork(target);
        return Optional.of(new Rescored(this, rows -> {
            float[] values = new float[Math.multiplyExact(rows.rows(), shape.classes())];
            Nd4jBatches.forEach(rows, target, (batch, from) -> {
                float[] outputs = Nd4jBatches.download(network.output(batch));
                System.arraycopy(outputs, 0, values, from * shape.classes(), outputs.length);
            });
            return values;
        }));
    }

    private MultiLayerNetwork toNetwork(Device target) {
        Nd4jRuntime.start(target);
        MultiLayerNetwork network = new MultiLayerNetwork(shape.configure(new NeuralNetConfiguration.Builder()));
        network.init(Nd4j.createFromArray(parameters), false);
        return network;
    }

    @Override
    public float[] probabilities(Dataset rows) {
        int classes = shape.classes();
        float[][] columns = rows.columns();
        float[] values = new float[Math.multiplyExact(rows.rows(), classes)];
        Parallel.forRanges(rows.rows(), 32 * BLOCK_ROWS, (first, last) -> {
            ForwardPass pass = new ForwardPass(layers, shape.squash(), Math.min(BLOCK_ROWS, last - first));
            float[] inputs = pass.values(0);
            for (int from = first; from < last; from += BLOCK_ROWS) {
                int count = Math.min(BLOCK_ROWS, last - from);
                for (int feature = 0; feature < columns.length; feature++) {
                    for (int row = 0; row < count; row++) {
                        inputs[row * columns.length + feature] = columns[feature][from + row];
                    }
                }
                pass.run(count);
                for (int row = 0; row < count; row++) {
                    int at = row * pass.stride(shape.depth());
                    System.arraycopy(pass.values(shape.depth()), at, values, (from + row) * classes, classes);
                }
            }
        });
        return values;
    }

    @Override
    public Device device() {
        return device;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeString(Names.of(shape.squash()));
        out.writeInts(Arrays.copyOfRange(shape.widths(), 1, shape.depth()));
        out.writeFloats(parameters);
    }

    static Perceptron read(ModelInput in, int features, int classes) {
        Squash squash = Names.constant("activation", in.readString(), Squash.class);
        int[] sizes = Stored.within(in, 1, Hidden.MOST_UNITS + 1);
        in.require(sizes.length <= Hidden.MOST_LAYERS, "at most " + Hidden.MOST_LAYERS + " hidden layers");
        Architecture shape = Architecture.of(
                features, new Hidden(Arrays.stream(sizes).boxed().toList()), classes, squash);
        return new Perceptron(shape, Stored.finite(in, shape.parameters()), Device.CPU);
    }
}

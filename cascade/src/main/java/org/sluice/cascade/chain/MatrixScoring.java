package org.sluice.cascade.chain;

import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.sluice.cascade.filter.Dl4jExport;
import org.sluice.cascade.filter.Filter;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.device.Nd4jBatches;
import org.sluice.core.device.Nd4jRuntime;

/** A chain's probabilities from ND4J's matrix products. Each batch goes to the device once, for all stages. */
final class MatrixScoring {
    private final Chain chain;
    private final Device device;
    private final IdentityHashMap<Filter, MultiLayerNetwork> networks = new IdentityHashMap<>();

    /** Scoring all of a batch is cheaper there than sending a part of it again. */
    private record OnDevice(Dataset inputs, Function<Filter, float[]> scoring) implements ChainRows {
        @Override
        public float[] outputs(Filter filter) {
            return scoring.apply(filter);
        }

        @Override
        public float[] outputs(Filter filter, int[] rows) {
            float[] all = outputs(filter);
            float[] some = new float[rows.length];
            for (int i = 0; i < rows.length; i++) {
                some[i] = all[rows[i]];
            }
            return some;
        }
    }

    /** The chain's filters must all be {@link FilterNetwork}s. */
    MatrixScoring(Chain chain, Device device) {
        this.chain = chain;
        this.device = device;
        Nd4jRuntime.start(device);
        int width = chain.respacing().spacings().size();
        Stream.concat(
                        chain.filters().stream(),
                        chain.links().stream()
                                .flatMap(stage -> stage.screen().stream())
                                .map(Stage.Screen::first))
                .forEach(filter -> networks.put(filter, Dl4jExport.toNetwork((FilterNetwork) filter, width)));
    }

    synchronized float[] probabilities(Dataset rows) {
        float[] probabilities =
                new float[Math.multiplyExact(rows.rows(), chain.links().size() + 1)];
        Dataset inputs = chain.filterInputs(rows);
        Nd4jBatches.forEach(
                inputs,
                device,
                (batch, from) -> chain.combine(
                        new OnDevice(
                                inputs.slice(from, from + batch.rows()),
                                filter -> Nd4jBatches.download(Objects.requireNonNull(networks.get(filter))
                                        .output(batch))),
                        probabilities,
                        from));
        return probabilities;
    }
}

package org.sluice.cascade.chain;

import java.util.List;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.sluice.cascade.filter.Dl4jExport;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.device.Nd4jBatches;
import org.sluice.core.device.Nd4jRuntime;

/** A chain's probabilities from ND4J's matrix products. Each batch goes to the device once, for all stages. */
final class MatrixScoring {
    private final Chain chain;
    private final Device device;
    private final List<MultiLayerNetwork> networks;

    /** The chain's filters must all be {@link FilterNetwork}s. */
    MatrixScoring(Chain chain, Device device) {
        this.chain = chain;
        this.device = device;
        Nd4jRuntime.start(device);
        int width = chain.respacing().spacings().size();
        networks = chain.filters().stream()
                .map(filter -> Dl4jExport.toNetwork((FilterNetwork) filter, width))
                .toList();
    }

    synchronized float[] probabilities(Dataset rows) {
        float[] probabilities = new float[Math.multiplyExact(rows.rows(), networks.size() + 1)];
        Nd4jBatches.forEach(
                chain.filterInputs(rows),
                device,
                (batch, from) -> chain.combine(
                        batch.rows(),
                        stage -> Nd4jBatches.download(networks.get(stage).output(batch)),
                        probabilities,
                        from));
        return probabilities;
    }
}

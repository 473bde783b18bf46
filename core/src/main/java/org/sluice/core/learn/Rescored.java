package org.sluice.core.learn;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;

/** A classifier whose probabilities are worked out elsewhere, as on a GPU. It is saved as the original is. */
public record Rescored(Classifier original, Function<Dataset, float[]> scoring) implements Classifier {
    @Override
    public float[] probabilities(Dataset rows) {
        return scoring.apply(rows);
    }

    @Override
    public void write(ModelOutput out) {
        original.write(out);
    }

    @Override
    public Device device() {
        return original.device();
    }

    @Override
    public Optional<double[]> featureImportances() {
        return original.featureImportances();
    }

    @Override
    public List<StageSummary> stages() {
        return original.stages();
    }

    @Override
    public int[] claimingStages(Dataset rows) {
        return original.claimingStages(rows);
    }
}

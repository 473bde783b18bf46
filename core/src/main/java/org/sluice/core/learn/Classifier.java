package org.sluice.core.learn;

import java.util.List;
import java.util.Optional;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;

/** What an {@link Algorithm} learned. Immutable and thread-safe. */
public interface Classifier {
    /** For dense rows, each row's class probabilities, row after row. May use the whole thread budget. */
    float[] probabilities(Dataset rows);

    void write(ModelOutput out);

    /** Where the fit really ran. */
    default Device device() {
        return Device.CPU;
    }

    /** This classifier, predicting on a device that suits its learner's engine; empty if it cannot. */
    default Optional<Classifier> on(Device device) {
        return Optional.empty();
    }

    /** Each feature's share of the model's decisions, summing to 1, for models that keep such a measure. */
    default Optional<double[]> featureImportances() {
        return Optional.empty();
    }

    /** For a cascade, its filters from first to last. */
    default List<StageSummary> stages() {
        return List.of();
    }

    /** For a cascade, the one of {@link #stages()} that takes each dense row for an attack, or -1. Empty for other models. */
    default int[] claimingStages(Dataset rows) {
        return new int[0];
    }
}

package org.sluice.core.learn;

import java.util.List;
import java.util.Optional;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;

/** What an {@link Algorithm} learned. Immutable and thread-safe. */
public interface Classifier {
    /**
     * {@return each row's class probabilities, row after row} It may use the whole thread budget.
     * @param rows dense, prepared rows with the features that it was fitted on
     */
    float[] probabilities(Dataset rows);

    /**
     * Writes all that {@link Algorithm#read} needs to make it again.
     *
     * @param out the model file being written
     */
    void write(ModelOutput out);

    /** {@return where the fit really ran} */
    default Device device() {
        return Device.CPU;
    }

    /**
     * {@return this classifier, predicting on another device; empty if it cannot}
     * @param device one that suits its learner's engine
     */
    default Optional<Classifier> on(Device device) {
        return Optional.empty();
    }

    /** {@return each feature's share of the model's decisions, summing to 1, for models that keep such a measure} */
    default Optional<double[]> featureImportances() {
        return Optional.empty();
    }

    /** {@return for a cascade, its filters from first to last} */
    default List<StageSummary> stages() {
        return List.of();
    }

    /**
     * {@return for a cascade, the index of the stage that takes each row for an attack, or -1} It is empty for other
     * models.
     * @param rows dense, prepared rows
     */
    default int[] claimingStages(Dataset rows) {
        return new int[0];
    }
}

package org.sluice.baselines.twostep;

import java.util.Optional;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.learn.BenignDistance;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.Model;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.Probabilities;

/**
 * A trained {@link TwoStep}. The one attack that the namer finds most probable gets all that the filter does not give to benign.
 *
 * @param namer knows every class but {@code benign}, in the same order
 */
record TwoSteps(Model filter, Model namer, int benign, Optional<BenignDistance> distance) implements Classifier {
    private static final double DISTANCE_WEIGHT = 0.3;

    static TwoSteps read(ModelInput in, int features, int classes) {
        TwoSteps steps = new TwoSteps(
                Model.read(in), Model.read(in), in.readInt(0, classes - 1), BenignDistance.read(in, features));
        in.require(
                steps.filter.classes().size() == 2
                        && steps.namer.classes().size() == classes - 1
                        && steps.filter.features().size() == features
                        && steps.namer.features().size() == features,
                "a filter and a namer");
        return steps;
    }

    static float[] logOdds(Model filter, Dataset rows) {
        Probabilities sides = filter.probabilitiesOfChecked(rows.dense());
        float[] logOdds = new float[rows.rows()];
        for (int row = 0; row < logOdds.length; row++) {
            logOdds[row] = (float) sides.logOdds(row);
        }
        return logOdds;
    }

    @Override
    public float[] probabilities(Dataset rows) {
        int classes = namer.classes().size() + 1;
        float[] logOdds = logOdds(filter, rows);
        distance.ifPresent(kept -> kept.addTo(logOdds, rows, DISTANCE_WEIGHT));
        int[] named = namer.probabilitiesOfChecked(rows).mostProbable();
        float[] probabilities = new float[Math.multiplyExact(rows.rows(), classes)];
        for (int row = 0; row < named.length; row++) {
            double odds = StrictMath.exp(logOdds[row]);
            probabilities[row * classes + benign] = (float) (1 / (1 + odds));
            probabilities[row * classes + (named[row] < benign ? named[row] : named[row] + 1)] =
                    (float) (odds / (1 + odds));
        }
        return probabilities;
    }

    @Override
    public Device device() {
        return filter.classifier().device();
    }

    @Override
    public void write(ModelOutput out) {
        filter.write(out);
        namer.write(out);
        out.writeInt(benign);
        out.writeOptional(distance, kept -> kept.write(out));
    }
}

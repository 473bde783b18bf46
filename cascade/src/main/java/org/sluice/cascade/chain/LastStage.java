package org.sluice.cascade.chain;

import java.util.Optional;
import org.sluice.cascade.filter.Logistic;
import org.sluice.core.learn.BenignDistance;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

/**
 * The stage that claims benign rows. Without it, whatever no attack's stage claims would be benign, and so would every attack
 * that was not among the training rows.
 *
 * @param stage its filter is positive on benign rows
 *
 */
record LastStage(Stage stage, Optional<BenignDistance> distance) {
    /** Three pieces of evidence are added up: the earlier stages', this one's and the distance. They overlap, so the sum is too sure. */
    private static final float TEMPER = 0.4f;

    /** This stage and the distance lean to benign. Undoing that leaves the class costs to say where the line is. */
    private static final float OFFSET = 3;

    /** What the attacks' stages left counts this many times, dealt evenly among them, so that a row none claims stays in doubt. */
    private static final float UNCLAIMED = 2;

    private static final float TINY = 1e-30f;

    static LastStage read(ModelInput in, int features, int classes) {
        return new LastStage(Stage.read(in, features, classes), BenignDistance.read(in, features));
    }

    void write(ModelOutput out) {
        stage.write(out);
        out.writeOptional(distance, kept -> kept.write(out));
    }

    /** Divides a batch's probability anew between benign and the attacks. */
    void revise(ChainRows batch, float[] probabilities, int firstRow, int classes) {
        int benign = stage.summary().label();
        int rows = batch.inputs().rows();
        float[] outputs = batch.outputs(stage.filter());
        float[] logOdds = new float[rows];
        distance.ifPresent(kept -> kept.addTo(logOdds, batch.inputs(), 1));
        float[] ofAttacks = new float[rows];
        for (int i = 0, at = firstRow * classes; i < rows; i++, at += classes) {
            for (int label = 0; label < classes; label++) {
                ofAttacks[i] += label == benign ? 0 : probabilities[at + label];
            }
            double earlier = StrictMath.log((ofAttacks[i] + TINY) / (double) (probabilities[at + benign] + TINY));
            logOdds[i] += (float) earlier - outputs[i] + OFFSET;
        }

        float[] attack = Logistic.of(logOdds, TEMPER);
        float[] rest = Logistic.of(logOdds, -TEMPER);
        for (int i = 0, at = firstRow * classes; i < rows; i++, at += classes) {
            float unclaimed = UNCLAIMED * probabilities[at + benign];
            float each = unclaimed / (classes - 1);
            float scale = attack[i] / (ofAttacks[i] + unclaimed);
            for (int label = 0; label < classes; label++) {
                probabilities[at + label] = label == benign ? rest[i] : (probabilities[at + label] + each) * scale;
            }
        }
    }
}

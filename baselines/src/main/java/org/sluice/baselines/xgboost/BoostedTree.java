package org.sluice.baselines.xgboost;

import org.sluice.baselines.math.Stored;
import org.sluice.baselines.tree.Splits;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

/** A tree that adds the value of a row's leaf to the margin of one class. */
record BoostedTree(int label, Splits splits, float[] values) {
    void write(ModelOutput out) {
        out.writeInt(label);
        splits.write(out);
        out.writeFloats(values);
    }

    static BoostedTree read(ModelInput in, int width, int classes) {
        int label = in.readInt(0, classes - 1);
        Splits splits = Splits.read(in, width);
        return new BoostedTree(label, splits, Stored.finite(in, splits.size()));
    }
}

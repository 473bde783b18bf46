package org.sluice.baselines.qda;

import java.util.List;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.ModelOutput;

/** A fitted {@link Qda}. */
record Discriminant(List<Gaussian> gaussians, double reg) implements Classifier {
    @Override
    public float[] probabilities(Dataset rows) {
        int classes = gaussians.size();
        float[] out = new float[Math.multiplyExact(rows.rows(), classes)];
        new Posteriors(gaussians, new double[] {reg})
                .compute(rows, (only, row, values, at) -> System.arraycopy(values, at, out, row * classes, classes));
        return out;
    }

    @Override
    public void write(ModelOutput out) {
        out.writeDouble(reg);
        gaussians.forEach(gaussian -> gaussian.write(out));
    }
}

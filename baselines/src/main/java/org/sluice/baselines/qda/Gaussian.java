package org.sluice.baselines.qda;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.sluice.baselines.math.Stored;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;

/**
 * One class's distribution along its principal axes, where shrinkage changes only the variances. Features that do not
 * vary in the class are axes already, and stay out of the decomposition.
 *
 * @param axes unit vectors over the {@code varying} features, one after another
 * @param variances along each axis, and then the one along all other features
 */
record Gaussian(double logWeight, float[] mean, int[] varying, float[] axes, double[] variances) {
    /** With no shrinkage a singular covariance still needs some width: this share of its mean variance. */
    private static final double LEAST_VARIANCE = 1e-12;

    /** A class that does not vary at all becomes a sphere of {@code usualVariance}. */
    static Gaussian of(MeanAndCovariance moments, double usualVariance) {
        double[][] covariance = moments.covariance();
        int[] varying = Indices.where(covariance.length, i -> covariance[i][i] > 0);
        int count = varying.length;
        float[] axes = new float[count * count];
        double[] variances = new double[count + 1];
        if (count == 0) {
            variances[0] = usualVariance;
        } else {
            DMatrixRMaj matrix = new DMatrixRMaj(count, count);
            for (int i = 0; i < count; i++) {
                for (int j = 0; j < count; j++) {
                    matrix.set(i, j, covariance[varying[Math.max(i, j)]][varying[Math.min(i, j)]]);
                }
            }
            EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(count, true, true);
            if (!eigen.decompose(matrix)) {
                throw new IllegalStateException("The eigendecomposition of a covariance did not converge");
            }
            for (int axis = 0; axis < count; axis++) {
                variances[axis] = Math.max(0, eigen.getEigenvalue(axis).getReal());
                DMatrixRMaj vector = Objects.requireNonNull(eigen.getEigenVector(axis));
                for (int i = 0; i < count; i++) {
                    axes[axis * count + i] = (float) vector.get(i);
                }
            }
        }
        return new Gaussian(StrictMath.log(moments.weight()), moments.mean(), varying, axes, variances);
    }

    /** The {@link #variances} after shrinkage. */
    double[] shrunk(double reg) {
        double sphere = sumOverAllAxes(variances) / mean.length;
        return Arrays.stream(variances)
                .map(variance -> Math.max((1 - reg) * variance + reg * sphere, LEAST_VARIANCE * sphere))
                .toArray();
    }

    /** The log of the class's weight times its density at the mean, up to a constant. */
    double logPeak(double[] shrunk) {
        return logWeight
                - sumOverAllAxes(Arrays.stream(shrunk).map(StrictMath::log).toArray()) / 2;
    }

    private double sumOverAllAxes(double[] values) {
        return Arrays.stream(values, 0, varying.length).sum() + (mean.length - varying.length) * values[varying.length];
    }

    void write(ModelOutput out) {
        out.writeDouble(logWeight);
        out.writeFloats(mean);
        out.writeInts(varying);
        out.writeFloats(axes);
        out.writeDoubles(variances);
    }

    static Gaussian read(ModelInput in, int width) {
        double logWeight = in.readDouble();
        float[] mean = Stored.finite(in, width);
        int[] varying = Stored.within(in, 0, width);
        in.require(IntStream.range(1, varying.length).allMatch(i -> varying[i - 1] < varying[i]), "ascending features");
        float[] axes = Stored.finite(in, (long) varying.length * varying.length);
        double[] variances = in.readDoubles();
        in.require(
                Double.isFinite(logWeight)
                        && variances.length == varying.length + 1
                        && Arrays.stream(variances).allMatch(variance -> variance >= 0 && Double.isFinite(variance)),
                "a weight and a variance for each axis");
        return new Gaussian(logWeight, mean, varying, axes, variances);
    }
}

package org.sluice.cascade.filter;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The filter's vector loops. Greedy training amplifies the smallest difference, so they use only exactly rounded
 * operations, and every sum runs in {@link #LANES} interleaved parts whatever the hardware's width. Lengths are
 * multiples of {@link #LANES}.
 */
final class FilterKernel {
    static final int LANES = 16;

    /** Rows in a tile: four of the widest vectors. */
    static final int TILE = 4 * LANES;

    /** The distance between the columns of a {@link #addProducts} block. */
    static final int BLOCK = 512;

    static final float LARGEST_EXPONENT = 30;

    private static final VectorSpecies<Float> SPECIES =
            FloatVector.SPECIES_PREFERRED.length() > LANES ? FloatVector.SPECIES_512 : FloatVector.SPECIES_PREFERRED;
    private static final int STEP = SPECIES.length();

    private FilterKernel() {}

    /** The length, rounded up to a multiple of {@link #LANES}. */
    static int padded(int length) {
        return (length + LANES - 1) / LANES * LANES;
    }

    /** Σ a·b. */
    static double dot(float[] a, float[] b) {
        float[] parts = new float[LANES];
        for (int lane = 0; lane < LANES; lane += STEP) {
            FloatVector sum = FloatVector.zero(SPECIES);
            for (int i = lane; i < a.length; i += LANES) {
                sum = load(a, i).fma(load(b, i), sum);
            }
            sum.intoArray(parts, lane);
        }
        return total(parts, 0);
    }

    /** Adds up the parts of one sum. */
    static double total(float[] parts, int start) {
        double sum = 0;
        for (int lane = 0; lane < LANES; lane++) {
            sum += parts[start + lane];
        }
        return sum;
    }

    /** Writes (values − centre)·scale, for {@code length} rows from {@code from}, as one column of a block. */
    static void centre(float[] values, float centre, float[] scale, int from, int length, float[] block, int column) {
        int shift = column * BLOCK - from;
        for (int i = from; i < from + length; i += STEP) {
            load(values, i).sub(centre).mul(load(scale, i)).intoArray(block, i + shift);
        }
    }

    /**
     * Adds the products of a block's columns a, a+1 with its columns b to b+3 to their sums. The parts of the sum for
     * columns (j, k) start at {@code (j * columns + k) * LANES}.
     */
    static void addProducts(float[] block, int length, int a, int b, float[] parts, int columns) {
        for (int lane = 0; lane < LANES; lane += STEP) {
            int upper = (a * columns + b) * LANES + lane;
            int lower = upper + columns * LANES;
            FloatVector s00 = load(parts, upper);
            FloatVector s01 = load(parts, upper + LANES);
            FloatVector s02 = load(parts, upper + 2 * LANES);
            FloatVector s03 = load(parts, upper + 3 * LANES);
            FloatVector s10 = load(parts, lower);
            FloatVector s11 = load(parts, lower + LANES);
            FloatVector s12 = load(parts, lower + 2 * LANES);
            FloatVector s13 = load(parts, lower + 3 * LANES);
            int left = a * BLOCK;
            int right = b * BLOCK;
            for (int i = lane; i < length; i += LANES) {
                FloatVector a0 = load(block, left + i);
                FloatVector a1 = load(block, left + i + BLOCK);
                FloatVector b0 = load(block, right + i);
                FloatVector b1 = load(block, right + i + BLOCK);
                FloatVector b2 = load(block, right + i + 2 * BLOCK);
                FloatVector b3 = load(block, right + i + 3 * BLOCK);
                s00 = a0.fma(b0, s00);
                s01 = a0.fma(b1, s01);
                s02 = a0.fma(b2, s02);
                s03 = a0.fma(b3, s03);
                s10 = a1.fma(b0, s10);
                s11 = a1.fma(b1, s11);
                s12 = a1.fma(b2, s12);
                s13 = a1.fma(b3, s13);
            }
            s00.intoArray(parts, upper);
            s01.intoArray(parts, upper + LANES);
            s02.intoArray(parts, upper + 2 * LANES);
            s03.intoArray(parts, upper + 3 * LANES);
            s10.intoArray(parts, lower);
            s11.intoArray(parts, lower + LANES);
            s12.intoArray(parts, lower + 2 * LANES);
            s13.intoArray(parts, lower + 3 * LANES);
        }
    }

    /** Replaces each value x, held within ±{@link #LARGEST_EXPONENT}, by exp(x): a Taylor series of x/64, squared six times. */
    static void exp(float[] values) {
        for (int i = 0; i < values.length; i += STEP) {
            FloatVector x =
                    load(values, i).min(LARGEST_EXPONENT).max(-LARGEST_EXPONENT).mul(1f / 64);
            FloatVector e = x.mul(1f / 120)
                    .add(1f / 24)
                    .mul(x)
                    .add(1f / 6)
                    .mul(x)
                    .add(0.5f)
                    .mul(x)
                    .add(1f)
                    .mul(x)
                    .add(1f);
            e = e.mul(e);
            e = e.mul(e);
            e = e.mul(e);
            e = e.mul(e);
            e = e.mul(e);
            e.mul(e).intoArray(values, i);
        }
    }

    /** Writes cost·exp(−y·f), with the exponent capped, and returns the loss that has these weights as its slopes. */
    static double weigh(float[] outputs, float[] signs, float[] costs, float cap, float[] weights) {
        double beyondCap = capExponents(outputs, signs, costs, cap, weights);
        exp(weights);
        double loss = dot(weights, costs) + StrictMath.exp(cap) * beyondCap;
        for (int i = 0; i < weights.length; i++) {
            weights[i] *= costs[i];
        }
        return loss;
    }

    /** Writes min(−y·f, cap), and returns Σ cost·(what the cap cut off). */
    private static double capExponents(float[] outputs, float[] signs, float[] costs, float cap, float[] exponents) {
        float[] parts = new float[LANES];
        for (int lane = 0; lane < LANES; lane += STEP) {
            FloatVector sum = FloatVector.zero(SPECIES);
            for (int i = lane; i < outputs.length; i += LANES) {
                FloatVector exponent = load(outputs, i).mul(load(signs, i)).neg();
                FloatVector capped = exponent.min(cap);
                capped.intoArray(exponents, i);
                sum = exponent.sub(capped).fma(load(costs, i), sum);
            }
            sum.intoArray(parts, lane);
        }
        return total(parts, 0);
    }

    /** Adds weight·clamp(peak − steepness·|value − centre|, 0, 1) to each sum, for the values from {@code start} on. */
    static void addTrapezoid(
            float[] values, int start, float centre, float peak, float steepness, float weight, float[] sums) {
        for (int i = 0; i < sums.length; i += STEP) {
            FloatVector height =
                    load(values, start + i).sub(centre).abs().mul(-steepness).add(peak);
            // Twice the clamp, without the costly handling of NaN in min and max.
            FloatVector doubled = height.abs().sub(height.sub(1f).abs()).add(1f);
            doubled.mul(weight / 2).add(load(sums, i)).intoArray(sums, i);
        }
    }

    /** Writes bias + Σ weight·feature for the first {@code sums.length} rows of a tile, whose feature f starts at {@code f * TILE}. */
    static void weightedSums(float[] tile, int[] features, float[] weights, float bias, float[] sums) {
        for (int row = 0; sums.length < TILE && row < sums.length; row += STEP) {
            FloatVector z = FloatVector.broadcast(SPECIES, bias);
            for (int k = 0; k < features.length; k++) {
                z = load(tile, features[k] * TILE + row).fma(FloatVector.broadcast(SPECIES, weights[k]), z);
            }
            z.intoArray(sums, row);
        }
        for (int row = 0; sums.length == TILE && row < TILE; row += 4 * STEP) {
            FloatVector z0 = FloatVector.broadcast(SPECIES, bias);
            FloatVector z1 = z0;
            FloatVector z2 = z0;
            FloatVector z3 = z0;
            for (int k = 0; k < features.length; k++) {
                FloatVector weight = FloatVector.broadcast(SPECIES, weights[k]);
                int start = features[k] * TILE + row;
                z0 = load(tile, start).fma(weight, z0);
                z1 = load(tile, start + STEP).fma(weight, z1);
                z2 = load(tile, start + 2 * STEP).fma(weight, z2);
                z3 = load(tile, start + 3 * STEP).fma(weight, z3);
            }
            z0.intoArray(sums, row);
            z1.intoArray(sums, row + STEP);
            z2.intoArray(sums, row + 2 * STEP);
            z3.intoArray(sums, row + 3 * STEP);
        }
    }

    /** Adds weight·softsign(sum) to the outputs of a tile's rows. */
    static void addActivations(float[] sums, float weight, float[] outputs, int from) {
        for (int i = 0; i < sums.length; i += STEP) {
            FloatVector z = load(sums, i);
            z.mul(weight).div(z.abs().add(1f)).add(load(outputs, from + i)).intoArray(outputs, from + i);
        }
    }

    private static FloatVector load(float[] values, int start) {
        return FloatVector.fromArray(SPECIES, values, start);
    }
}

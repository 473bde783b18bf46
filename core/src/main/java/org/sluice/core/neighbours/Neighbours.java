package org.sluice.core.neighbours;

/**
 * The {@code k} nearest points of each query, query after query: nearest first, and of equally near points the one of
 * lower index.
 *
 * @param distances Euclidean, not squared
 */
public record Neighbours(int k, int[] indices, float[] distances) {}

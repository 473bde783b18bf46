package org.sluice.core.data;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Arrays of row and column numbers. */
public final class Indices {
    private Indices() {}

    public static int[] range(int from, int to) {
        int[] indices = new int[to - from];
        Arrays.setAll(indices, i -> from + i);
        return indices;
    }

    /** Those from 0 to {@code count - 1} that pass the test. */
    public static int[] where(int count, IntPredicate test) {
        int[] found = new int[count];
        int size = 0;
        for (int i = 0; i < count; i++) {
            found[size] = i;
            size += test.test(i) ? 1 : 0;
        }
        return Arrays.copyOf(found, size);
    }

    /** Those of the {@code indices} whose position among them passes the test. */
    public static int[] at(int[] indices, IntPredicate position) {
        return Arrays.stream(where(indices.length, position))
                .map(i -> indices[i])
                .toArray();
    }

    /** For each key from 0 to {@code count - 1}, the ascending positions that hold it. */
    public static int[][] byKey(int[] keys, int count) {
        int[] sizes = new int[count];
        for (int key : keys) {
            sizes[key]++;
        }
        int[][] positions = new int[count][];
        Arrays.setAll(positions, key -> new int[sizes[key]]);
        for (int i = keys.length - 1; i >= 0; i--) {
            positions[keys[i]][--sizes[keys[i]]] = i;
        }
        return positions;
    }

    /** 0 to {@code count - 1} by ascending score; ties keep their order. For classes and features, not rows. */
    public static int[] sortedBy(int count, IntToDoubleFunction score) {
        return IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(score::applyAsDouble))
                .mapToInt(i -> i)
                .toArray();
    }
}

package org.sluice.core;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Derives every random choice from the study's seed and the name of the work, never from the order of work. */
public final class Seeds {
    private Seeds() {}

    /** The seed of the piece of work called {@code name}. */
    public static long derive(long seed, String name) {
        long derived = seed;
        for (int i = 0; i < name.length(); i++) {
            derived = derive(derived, name.charAt(i));
        }
        return derive(derived, -1);
    }

    /** The seed of the {@code index}th piece of work (SplitMix64's finaliser). */
    public static long derive(long seed, long index) {
        long z = seed + (index + 2) * 0x9e3779b97f4a7c15L;
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    /** Moves a uniform sample of {@code count} values, in random order, to the front of the array. */
    public static void shuffleFront(int[] values, int count, SplittableRandom random) {
        for (int i = 0; i < count; i++) {
            int other = i + random.nextInt(values.length - i);
            int value = values[other];
            values[other] = values[i];
            values[i] = value;
        }
    }

    /** A {@link #sample} of each group, one after another. Each group is seeded by its position. */
    public static int[] sampleEach(int[][] groups, int count, long seed) {
        return IntStream.range(0, groups.length)
                .flatMap(i -> Arrays.stream(sample(groups[i], count, new SplittableRandom(derive(seed, i)))))
                .toArray();
    }

    /** Up to {@code count} of the values, drawn without replacement, in ascending order. */
    public static int[] sample(int[] values, int count, SplittableRandom random) {
        int[] drawn = values.clone();
        if (count < drawn.length) {
            shuffleFront(drawn, count, random);
            drawn = Arrays.copyOf(drawn, count);
        }
        Arrays.sort(drawn);
        return drawn;
    }
}

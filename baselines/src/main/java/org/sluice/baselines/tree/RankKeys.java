package org.sluice.baselines.tree;

import java.util.Arrays;
import java.util.List;
import org.sluice.core.Parallel;

/**
 * A column coded once by rank, in 16 bits a row. Half of the codes are shared out by distinct value and half by rows,
 * so a frequent value has room around it and gets a histogram bin to itself.
 */
final class RankKeys implements Keys {
    private static final int MOST_CODES = 1 << 16;
    private static final int DIGIT_BITS = 11;
    private static final int DIGITS = 3;

    private final char[] codes;
    /** For each code, how many distinct values have a lower one. */
    private final int[] valuesBelow;

    private final int[] ceilings;
    private final Keys exact;

    /** {@code sorted} holds each row's key above its number, in ascending order. */
    private RankKeys(float[] values, long[] sorted) {
        int rows = values.length;
        int distinct = 1;
        for (int i = 1; i < rows; i++) {
            distinct += sorted[i] >> 32 == sorted[i - 1] >> 32 ? 0 : 1;
        }
        int half = Math.min(distinct, MOST_CODES / 2);
        codes = new char[rows];
        valuesBelow = new int[2 * half + 1];
        ceilings = new int[2 * half];
        Arrays.fill(ceilings, Integer.MIN_VALUE);
        double perValue = (double) half / distinct;
        double perRow = (double) half / rows;
        for (int from = 0, rank = 0; from < rows; rank++) {
            int to = from + 1;
            while (to < rows && sorted[to] >> 32 == sorted[from] >> 32) {
                to++;
            }
            int code = (int) (rank * perValue) + (int) (((from + to - 1) >>> 1) * perRow);
            valuesBelow[code + 1]++;
            ceilings[code] = (int) (sorted[from] >> 32);
            for (; from < to; from++) {
                codes[(int) sorted[from]] = (char) code;
            }
        }
        for (int code = 1; code < ceilings.length; code++) {
            valuesBelow[code + 1] += valuesBelow[code];
            ceilings[code] = Math.max(ceilings[code], ceilings[code - 1]);
        }
        exact = half == distinct ? this : new ValueKeys(values);
    }

    static List<Keys> of(float[][] columns) {
        Keys[] keys = new Keys[columns.length];
        int workers = Math.min(Parallel.threads(), columns.length);
        Parallel.forEach(workers, worker -> {
            long[] one = new long[columns[0].length];
            long[] other = new long[one.length];
            for (int feature = worker; feature < columns.length; feature += workers) {
                keys[feature] = new RankKeys(columns[feature], radixSorted(columns[feature], one, other));
            }
        });
        return List.of(keys);
    }

    /** Returns whichever of the two buffers holds the result. */
    private static long[] radixSorted(float[] values, long[] one, long[] other) {
        int[][] counts = new int[DIGITS][1 << DIGIT_BITS];
        for (int row = 0; row < values.length; row++) {
            long entry = ((long) ValueKeys.keyOf(values[row]) << 32) | row;
            one[row] = entry;
            counts[0][digit(entry, 0)]++;
            counts[1][digit(entry, 1)]++;
            counts[2][digit(entry, 2)]++;
        }
        long[] source = one;
        long[] spare = other;
        for (int place = 0; place < DIGITS; place++) {
            if (counts[place][digit(source[0], place)] < values.length) {
                long[] target = spare;
                distribute(source, target, counts[place], place);
                spare = source;
                source = target;
            }
        }
        return source;
    }

    private static void distribute(long[] source, long[] target, int[] counts, int place) {
        for (int digit = 0, start = 0; digit < counts.length; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
        for (long entry : source) {
            target[counts[digit(entry, place)]++] = entry;
        }
    }

    private static int digit(long entry, int place) {
        return (int) ((entry ^ Long.MIN_VALUE) >>> (32 + place * DIGIT_BITS)) & ((1 << DIGIT_BITS) - 1);
    }

    @Override
    public long gather(int[] rows, int from, int to, int[] out) {
        int low = Integer.MAX_VALUE;
        int high = 0;
        for (int i = from; i < to; i++) {
            int key = codes[rows[i]];
            out[i - from] = key;
            low = Math.min(low, key);
            high = Math.max(high, key);
        }
        return ((long) low << 32) | high;
    }

    @Override
    public boolean spanSeveralValues(int low, int high) {
        return valuesBelow[high + 1] - valuesBelow[low] > 1;
    }

    @Override
    public int ceiling(int key) {
        return ceilings[key];
    }

    @Override
    public Keys exact() {
        return exact;
    }
}

package org.sluice.pipelines.transform;

/** Floats as unsigned integers in the same order, which can be sorted and bucketed by their bits. */
final class FloatOrder {
    private static final int DIGIT_BITS = 11;
    private static final int DIGITS = 1 << DIGIT_BITS;

    private FloatOrder() {}

    /** Both zeros have one key. */
    static int key(float value) {
        int bits = Float.floatToRawIntBits(value + 0f);
        return bits ^ ((bits >> 31) | Integer.MIN_VALUE);
    }

    static float value(int key) {
        return Float.intBitsToFloat(key ^ ((~key >> 31) | Integer.MIN_VALUE));
    }

    /** The values' keys in ascending order, by a radix sort: several times faster than a comparison sort here. */
    static int[] sortedKeys(float[] values) {
        int[] keys = new int[values.length];
        int[][] counts = new int[3][DIGITS];
        for (int i = 0; i < keys.length; i++) {
            int key = key(values[i]);
            keys[i] = key;
            counts[0][key & (DIGITS - 1)]++;
            counts[1][(key >>> DIGIT_BITS) & (DIGITS - 1)]++;
            counts[2][key >>> (2 * DIGIT_BITS)]++;
        }
        int[] spare = new int[keys.length];
        for (int pass = 0; pass < counts.length && keys.length > 0; pass++) {
            int shift = pass * DIGIT_BITS;
            // Small whole numbers all end in zero bits.
            if (counts[pass][(keys[0] >>> shift) & (DIGITS - 1)] < keys.length) {
                scatter(keys, spare, counts[pass], shift);
                int[] sorted = spare;
                spare = keys;
                keys = sorted;
            }
        }
        return keys;
    }

    private static void scatter(int[] keys, int[] target, int[] counts, int shift) {
        int start = 0;
        for (int digit = 0; digit < DIGITS; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
        for (int key : keys) {
            target[counts[(key >>> shift) & (DIGITS - 1)]++] = key;
        }
    }
}

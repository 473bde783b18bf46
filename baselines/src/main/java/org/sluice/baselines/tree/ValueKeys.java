package org.sluice.baselines.tree;

/** The values' own bits as keys: exact, but spread unevenly. */
record ValueKeys(float[] values) implements Keys {
    static int keyOf(float value) {
        int bits = Float.floatToRawIntBits(value + 0f);
        return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
    }

    static float valueOf(int key) {
        return Float.intBitsToFloat(key ^ ((key >> 31) & Integer.MAX_VALUE));
    }

    @Override
    public long gather(int[] rows, int from, int to, int[] out) {
        int low = Integer.MAX_VALUE;
        int high = Integer.MIN_VALUE;
        for (int i = from; i < to; i++) {
            int key = keyOf(values[rows[i]]);
            out[i - from] = key;
            low = Math.min(low, key);
            high = Math.max(high, key);
        }
        return ((long) low << 32) | Integer.toUnsignedLong(high);
    }

    @Override
    public boolean spanSeveralValues(int low, int high) {
        return low < high;
    }

    @Override
    public int ceiling(int key) {
        return key;
    }

    @Override
    public Keys exact() {
        return this;
    }
}

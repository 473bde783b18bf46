package org.sluice.pipelines.read;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The distinct texts of one column in one batch. Looking one up makes no object. */
final class Words {
    private final boolean lowerCase;
    private final List<String> texts = new ArrayList<>();
    private long[] hashOfCode = new long[8];
    private long[] keys = new long[16];
    /** A code plus one; zero marks a free slot. */
    private int[] slots = new int[16];

    Words(boolean lowerCase) {
        this.lowerCase = lowerCase;
    }

    /** 64 bits, so that a million texts collide once in thirty million tries. */
    private static long hash(char[] chars, int from, int to) {
        long hash = 0x2545f4914f6cdd1dL + to - from;
        for (int i = from; i < to; i++) {
            hash = Long.rotateLeft((hash ^ chars[i]) * 0x9e3779b97f4a7c15L, 29);
        }
        return hash;
    }

    int code(char[] chars, int from, int to) {
        long key = hash(chars, from, to);
        int slot = find(key);
        return slots[slot] != 0 ? slots[slot] - 1 : add(key, new String(chars, from, to - from));
    }

    /** Equal for equal texts in any batch. */
    long hashOf(int code) {
        return hashOfCode[code];
    }

    /** By code. Two codes may have one text, when letter case is dropped. */
    List<String> texts() {
        return texts;
    }

    private int add(long key, String spelled) {
        String text = Normalizer.normalize(lowerCase ? spelled.toLowerCase(Locale.ROOT) : spelled, Normalizer.Form.NFC);
        int code = texts.size();
        if (code == hashOfCode.length) {
            grow();
        }
        texts.add(text);
        hashOfCode[code] = hash(text.toCharArray(), 0, text.length());
        put(key, code + 1);
        return code;
    }

    private void grow() {
        hashOfCode = Arrays.copyOf(hashOfCode, 2 * hashOfCode.length);
        long[] oldKeys = keys;
        int[] oldSlots = slots;
        keys = new long[2 * oldKeys.length];
        slots = new int[keys.length];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldSlots[i] != 0) {
                put(oldKeys[i], oldSlots[i]);
            }
        }
    }

    private void put(long key, int value) {
        int slot = find(key);
        keys[slot] = key;
        slots[slot] = value;
    }

    private int find(long key) {
        int slot = (int) key & (slots.length - 1);
        while (slots[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}

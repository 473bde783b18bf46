package org.sluice.pipelines.read;

import java.util.Arrays;

/** The distinct pairs of features and class, numbered as they come. Features are known by their 128-bit hash. */
public final class DistinctRows {
    private static final int FIRST_CAPACITY = 1 << 10;

    /** The top half of a row's hash, then its number plus one; zero marks a free slot. */
    private long[] slots = new long[2 * FIRST_CAPACITY];

    private long[] hashes = new long[2 * FIRST_CAPACITY];
    private int[] labels = new int[FIRST_CAPACITY];
    private int[] twins = new int[FIRST_CAPACITY];
    private int[] copies = new int[FIRST_CAPACITY];
    private int size;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the loads.
    private long prefetched;

    public int size() {
        return size;
    }

    public int label(int row) {
        return labels[row];
    }

    /** The first row with this one's features. */
    public int twin(int row) {
        return twins[row];
    }

    public int copies(int row) {
        return copies[row];
    }

    int[] labels() {
        return Arrays.copyOf(labels, size);
    }

    int[] twins() {
        return Arrays.copyOf(twins, size);
    }

    int[] copies() {
        return Arrays.copyOf(copies, size);
    }

    /** Touches the slots that these rows will need. Their cache misses then overlap, which those of add cannot. */
    void prefetch(long[] rowHashes, int rows) {
        for (int row = 0; row < rows; row++) {
            prefetched += slots[home(rowHashes[2 * row])];
        }
    }

    /** Returns the row's number, which is the former {@link #size()} if the row is new. */
    int add(long high, long low, int label) {
        int twin = size;
        int slot = home(high);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int row = matching(slots[slot], high, low);
            if (row >= 0) {
                if (labels[row] == label) {
                    copies[row]++;
                    return row;
                }
                twin = twins[row];
            }
        }
        int row = size++;
        slots[slot] = (high & 0xffffffff00000000L) | size;
        hashes[2 * row] = high;
        hashes[2 * row + 1] = low;
        labels[row] = label;
        twins[row] = twin;
        copies[row] = 1;
        if (size == labels.length) {
            growRows();
        }
        if (size > slots.length / 10 * 7) {
            growSlots();
        }
        return row;
    }

    /** Whether a row of any class has the features of the other's {@code row}. */
    boolean hasFeaturesOf(DistinctRows other, int row) {
        long high = other.hashes[2 * row];
        for (int slot = home(high); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            if (matching(slots[slot], high, other.hashes[2 * row + 1]) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** Gives each label the number that {@code renumbered} holds for it. */
    void relabel(int[] renumbered) {
        for (int row = 0; row < size; row++) {
            labels[row] = renumbered[labels[row]];
        }
    }

    private int matching(long entry, long high, long low) {
        int row = (int) entry - 1;
        return (entry ^ high) >>> 32 == 0 && hashes[2 * row] == high && hashes[2 * row + 1] == low ? row : -1;
    }

    private int home(long high) {
        return (int) (high >>> (Long.numberOfLeadingZeros(slots.length) + 1));
    }

    private void growRows() {
        int capacity = size + (size < 1 << 22 ? size : size / 4);
        hashes = Arrays.copyOf(hashes, 2 * capacity);
        labels = Arrays.copyOf(labels, capacity);
        twins = Arrays.copyOf(twins, capacity);
        copies = Arrays.copyOf(copies, capacity);
    }

    private void growSlots() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long entry : old) {
            if (entry != 0) {
                int slot = home(entry);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = entry;
            }
        }
    }
}

package org.sluice.core.metrics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows in falling order of one score, each with its class and its part. Sweeps can leave one part out. */
final class Ranking {
    static final int NO_PART = -1;

    private static final int PART_BITS = 5;
    private static final double DRAWN_STEP = 0.02;

    private long[] keys = new long[16];
    private int size;

    void add(float score, int label, int part) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, size + size / 2);
        }
        int bits = Float.floatToIntBits(score + 0f);
        keys[size++] = ((long) ~(bits ^ ((bits >> 31) & Integer.MAX_VALUE)) << 32) | ((long) label << PART_BITS) | part;
    }

    /** Call once all rows are in. */
    void sort() {
        Arrays.sort(keys, 0, size);
    }

    /** The same, but quicker: it forgets the rows below the last of one class. */
    void sortDownTo(int label) {
        long last = Long.MIN_VALUE;
        for (int i = 0; i < size; i++) {
            last = label(i) == label ? Math.max(last, keys[i] >> 32) : last;
        }
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (keys[i] >> 32 <= last) {
                keys[kept++] = keys[i];
            }
        }
        size = kept;
        sort();
    }

    /** The chance that a row of another class lies above one of {@code benign}; a tie counts half. */
    double areaUnderRoc(int benign, int without) {
        double pairs = 0;
        long attacks = 0;
        long benignRows = 0;
        for (int i = 0; i < size; ) {
            long tiedAttacks = 0;
            long tiedBenign = 0;
            for (long score = keys[i] >> 32; i < size && keys[i] >> 32 == score; i++) {
                if (part(i) != without) {
                    tiedBenign += label(i) == benign ? 1 : 0;
                    tiedAttacks += label(i) == benign ? 0 : 1;
                }
            }
            pairs += tiedBenign * (attacks + tiedAttacks / 2.0);
            attacks += tiedAttacks;
            benignRows += tiedBenign;
        }
        return pairs / attacks / benignRows;
    }

    /** Each class's rows above the lowest threshold that lets at most {@code allowed} benign rows through. */
    long[] above(int benign, long allowed, int classes, int without) {
        int end = 0;
        for (long passed = 0; end < size; end++) {
            if (label(end) == benign && part(end) != without && ++passed > allowed) {
                break;
            }
        }
        long[] counts = new long[classes];
        for (int i = 0; i < end && (end == size || keys[i] >> 32 != keys[end] >> 32); i++) {
            counts[label(i)] += part(i) == without ? 0 : 1;
        }
        return counts;
    }

    /** One class against the others, whose rows each stand for their class's weight. Only a whole curve gets points. */
    PrecisionRecall curve(int label, double[] weights, int without) {
        double all = 0;
        for (int i = 0; i < size; i++) {
            all += label(i) == label && part(i) != without ? weights[label] : 0;
        }
        List<float[]> points = new ArrayList<>();
        double found = 0;
        double flagged = 0;
        double average = 0;
        for (int i = 0; i < size; ) {
            double before = found;
            for (long score = keys[i] >> 32; i < size && keys[i] >> 32 == score; i++) {
                double weight = part(i) == without ? 0 : weights[label(i)];
                flagged += weight;
                found += label(i) == label ? weight : 0;
            }
            if (found > before) {
                average += (found - before) * found / flagged;
                if (without == NO_PART) {
                    draw(points, found / all, found / flagged);
                }
            }
        }
        return new PrecisionRecall(average / all, coordinate(points, 0), coordinate(points, 1));
    }

    private static void draw(List<float[]> points, double recall, double precision) {
        float[] last = points.isEmpty() ? new float[] {-1, -1} : points.getLast();
        if (recall >= 1 || Math.abs(recall - last[0]) + Math.abs(precision - last[1]) >= DRAWN_STEP) {
            points.add(new float[] {Math.round(recall * 1000) / 1000f, Math.round(precision * 1000) / 1000f});
        }
    }

    private static float[] coordinate(List<float[]> points, int axis) {
        float[] values = new float[points.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = points.get(i)[axis];
        }
        return values;
    }

    private int label(int position) {
        return (int) keys[position] >>> PART_BITS;
    }

    private int part(int position) {
        return (int) keys[position] & ((1 << PART_BITS) - 1);
    }
}

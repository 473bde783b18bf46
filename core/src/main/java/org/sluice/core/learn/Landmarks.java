package org.sluice.core.learn;

import java.util.List;
import java.util.stream.IntStream;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.neighbours.NeighbourIndex;
import org.sluice.core.neighbours.Neighbours;

/**
 * A few prepared rows to measure others against. A feature counts for more the less it varies, and two values of a category are
 * equal or not. Immutable and thread-safe.
 */
public final class Landmarks {

    /** The distance that a feature's spread counts as. */
    private static final double UNIT = 0.4;

    private static final float FARTHEST = 1e6f;
    private static final int NUMBER = -1;
    private static final int ROWS_AT_ONCE = 1024;

    private final List<Axis> axes;
    private final NeighbourIndex index;

    /** A number, or whether a category has one {@code code}. */
    private record Axis(int feature, int code, float scale) {}

    private Landmarks(List<Axis> axes, float[] points) {
        this.axes = axes;
        index = NeighbourIndex.of(points, axes.size());
    }

    /**
     * {@code points} become the landmarks.
     *
     * @param usual rows that show each feature's spread
     * @param evenness a spread is the feature's deviation and this share of its range, so that no feature outweighs all others
     */
    public static Landmarks of(Dataset points, Dataset usual, double evenness) {
        points.requireTrainable();
        usual.requireTrainable();
        List<Axis> axes = IntStream.range(0, points.width())
                .boxed()
                .flatMap(feature -> codes(points, feature).mapToObj(code -> axis(usual, feature, code, evenness)))
                .toList();
        return new Landmarks(axes, project(axes, points, 0, points.rows()));
    }

    /** Other landmarks that are measured as these are, so that some of these points are never nearer to a row than all of them. */
    public Landmarks movedTo(Dataset points) {
        points.requireTrainable();
        return new Landmarks(axes, project(axes, points, 0, points.rows()));
    }

    public static Landmarks read(ModelInput in, int features) {
        List<Axis> axes =
                in.readList(() -> new Axis(in.readInt(0, features - 1), in.readInt(), (float) in.readDouble()));
        float[] points = in.readFloats();
        in.require(
                !axes.isEmpty()
                        && axes.stream().allMatch(axis -> Float.isFinite(axis.scale))
                        && points.length > 0
                        && points.length % axes.size() == 0
                        && IntStream.range(0, points.length).allMatch(i -> Float.isFinite(points[i])),
                "landmarks");
        return new Landmarks(axes, points);
    }

    public void write(ModelOutput out) {
        out.writeInt(axes.size());
        for (Axis axis : axes) {
            out.writeInt(axis.feature);
            out.writeInt(axis.code);
            out.writeDouble(axis.scale);
        }
        out.writeFloats(index.points());
    }

    public int size() {
        return index.size();
    }

    /** Each row's {@code k} nearest landmarks, numbered as they were given. */
    public Neighbours nearest(Dataset rows, int k) {
        int kept = Math.min(k, size());
        Neighbours all = new Neighbours(kept, new int[rows.rows() * kept], new float[rows.rows() * kept]);
        Parallel.forRanges(rows.rows(), ROWS_AT_ONCE, (from, to) -> {
            Neighbours some = index.nearest(project(axes, rows, from, to), kept);
            System.arraycopy(some.indices(), 0, all.indices(), from * kept, some.indices().length);
            System.arraycopy(some.distances(), 0, all.distances(), from * kept, some.distances().length);
        });
        return all;
    }

    private static IntStream codes(Dataset points, int feature) {
        return points.features().get(feature).categorical()
                ? IntStream.range(0, points.rows())
                        .map(row -> Math.max(0, (int) points.value(row, feature)))
                        .distinct()
                : IntStream.of(NUMBER);
    }

    private static Axis axis(Dataset usual, int feature, int code, double evenness) {
        double lowest = 0;
        double highest = 1;
        double sum = 0;
        double squares = 0;
        for (float value : usual.column(feature)) {
            double place = place(value, code);
            lowest = Math.min(lowest, place);
            highest = Math.max(highest, place);
            sum += place;
            squares += place * place;
        }
        double mean = sum / usual.rows();
        double deviation = Math.sqrt(Math.max(0, squares / usual.rows() - mean * mean));
        return new Axis(feature, code, (float) (UNIT / (deviation + evenness * (highest - lowest))));
    }

    private static float place(float value, int code) {
        return code == NUMBER ? value : value == code ? 1 : 0;
    }

    private static float[] project(List<Axis> axes, Dataset rows, int from, int to) {
        int width = axes.size();
        float[] points = new float[Math.multiplyExact(to - from, width)];
        for (int j = 0; j < width; j++) {
            Axis axis = axes.get(j);
            for (int row = from; row < to; row++) {
                float scaled = axis.scale * place(rows.value(row, axis.feature), axis.code);
                points[(row - from) * width + j] =
                        Math.abs(scaled) < FARTHEST ? scaled : Math.copySign(FARTHEST, scaled);
            }
        }
        return points;
    }
}

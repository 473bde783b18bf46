package org.sluice.experiments.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.detect.Detector;
import org.sluice.core.split.Split;

/** Balanced accuracy on training and validation rows as the training rows double. It never sees a test row. */
public record LearningCurve(List<Point> points) {
    public static final int ROWS_OF_A_CLASS = 2_000;
    private static final int HALVINGS = 6;
    private static final double CLOSE = 0.01;

    public record Point(int rows, double training, double validation) {}

    /** {@code inner} divides the training rows. Each sample holds the smaller ones, and a row of every class. */
    static LearningCurve measure(Refit refit, Split inner, long seed) {
        ScoredRows validation = ScoredRows.of(inner.test(), ROWS_OF_A_CLASS, seed);
        // Both scores are means over the same classes, or their gap would say nothing.
        int[] validated = inner.test().classCounts();
        List<Point> points = new ArrayList<>();
        for (int halvings = HALVINGS; halvings >= 0; halvings--) {
            double share = 1.0 / (1 << halvings);
            Dataset sample = ClassSamples.draw(inner.train(), size -> (int) Math.ceil(share * size), seed);
            if (points.isEmpty() || sample.rows() > points.getLast().rows()) {
                Detector detector = refit.fit(sample, seed);
                points.add(new Point(
                        sample.rows(),
                        ScoredRows.of(sample.where(row -> validated[sample.labels()[row]] > 0), ROWS_OF_A_CLASS, seed)
                                .balancedAccuracy(detector),
                        validation.balancedAccuracy(detector)));
            }
        }
        return new LearningCurve(points);
    }

    /** The size from which the two scores stay within 0.01 of each other, if they come that close. */
    public OptionalInt convergedAt() {
        int first = points.size();
        while (first > 0
                && Math.abs(points.get(first - 1).training()
                                - points.get(first - 1).validation())
                        <= CLOSE) {
            first--;
        }
        return points.stream().skip(first).mapToInt(Point::rows).findFirst();
    }
}

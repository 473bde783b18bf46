package org.sluice.experiments.study;

import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.core.data.Tag;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.Predictions;
import org.sluice.core.metrics.Tally;
import org.sluice.experiments.results.TestScores;

/** Scores a detector on test rows, a chunk at a time. */
final class TestScoring {
    private final Detector detector;
    private final Tally rows;
    private final Tally flows;
    private final Tally novel;
    private long predictNanos;

    private TestScoring(Detector detector, Schema schema) {
        this.detector = detector;
        rows = new Tally(schema, detector.model().classes());
        flows = new Tally(schema, detector.model().classes());
        novel = new Tally(schema, detector.model().classes());
    }

    static TestScores score(Detector detector, Dataset test, String name, Monitor monitor) {
        TestScoring scoring = new TestScoring(detector, test.schema());
        try (Monitor.Task progress = monitor.task("Scoring " + name, test.rows())) {
            detector.chunks(test).forEach(chunk -> {
                scoring.add(chunk);
                progress.advance(chunk.rows());
            });
        }
        return new TestScores(
                scoring.rows.matrix(),
                scoring.flows.matrix(),
                test.tag(Tag.IN_TRAINING) == null ? null : scoring.novel.matrix(),
                scoring.predictNanos / 1e9);
    }

    private void add(Dataset chunk) {
        Dataset prepared = detector.transformer().apply(chunk);
        prepared.requireFinite();
        long start = System.nanoTime();
        Predictions predictions = detector.predictPrepared(prepared);
        predictNanos += System.nanoTime() - start;

        int[] inTraining = chunk.tag(Tag.IN_TRAINING);
        int[] copies = chunk.copies();
        rows.add(chunk.labels(), predictions.labels(), row -> 1);
        flows.add(chunk.labels(), predictions.labels(), row -> copies[row]);
        if (inTraining != null) {
            novel.add(chunk.labels(), predictions.labels(), row -> 1 - inTraining[row]);
        }
    }
}

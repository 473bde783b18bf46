package org.sluice.experiments.study;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Tag;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.Predictions;
import org.sluice.core.metrics.Tally;
import org.sluice.experiments.analysis.RowGroups;
import org.sluice.experiments.analysis.ScoreHistograms;
import org.sluice.experiments.results.TestScores;

/** Scores a detector on a repeat's test rows, a chunk at a time. */
final class TestScoring {
    private final Detector detector;
    private final Tally rows;
    private final Tally flows;
    private final Tally novel;
    private final Optional<ScoreHistograms> histograms;
    private final Optional<RowGroups.Counter> groups;
    private long predictNanos;

    private TestScoring(Detector detector, Repeat repeat) {
        Dataset test = repeat.split().test();
        List<String> known = detector.model().classes();
        this.detector = detector;
        rows = new Tally(test.schema(), known);
        flows = new Tally(test.schema(), known);
        novel = new Tally(test.schema(), known);
        histograms = repeat.number() == 1 ? Optional.of(new ScoreHistograms(test.classes(), known)) : Optional.empty();
        groups = repeat.hasFixedTestRows() ? Optional.of(new RowGroups.Counter(test, known)) : Optional.empty();
    }

    static TestScores score(Detector detector, Repeat repeat, String name, Monitor monitor) {
        Dataset test = repeat.split().test();
        TestScoring scoring = new TestScoring(detector, repeat);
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
                scoring.predictNanos / 1e9,
                scoring.histograms.map(ScoreHistograms::curves).orElse(Map.of()),
                scoring.groups.map(RowGroups.Counter::groups).orElse(null));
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
        histograms.ifPresent(counts -> counts.add(chunk.labels(), predictions.probabilities()));
        groups.ifPresent(counts -> counts.add(chunk.labels(), predictions.labels()));
    }
}

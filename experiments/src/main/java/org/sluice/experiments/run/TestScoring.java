package org.sluice.experiments.run;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Tag;
import org.sluice.core.data.Times;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.Predictions;
import org.sluice.core.metrics.ScoreTally;
import org.sluice.core.metrics.Tally;
import org.sluice.core.split.Splitter;
import org.sluice.experiments.measure.OverTime;
import org.sluice.experiments.measure.RowGroups;
import org.sluice.experiments.store.TestScores;

/** Scores one model's answers on a case's test rows, a chunk at a time and in order. */
public final class TestScoring {
    private final Dataset test;
    private final ScoreTally all;
    private final Optional<Tally> novel;
    private final RowGroups.Counter groups;
    private final Optional<OverTime.Counter> overTime;
    private final boolean keepsCurves;

    /** {@code known} are the classes that the answers index. */
    public TestScoring(CaseRows on, List<String> known) {
        this(
                on.split().test(),
                known,
                on.split().train().classSizes().keySet(),
                on.key().repeat() == 1,
                on.workload().test().isPresent(),
                on.splitter() == Splitter.CUTOFF && Times.areIn(on.split().test())
                        ? Optional.of(new OverTime.Counter(on.wholeSplit(), known))
                        : Optional.empty());
    }

    /** For test files of their own, and a model that was {@code trained} on these classes. */
    public TestScoring(Dataset test, List<String> known, Set<String> trained) {
        this(test, known, trained, true, true, Optional.empty());
    }

    private TestScoring(
            Dataset test,
            List<String> known,
            Set<String> trained,
            boolean firstRepeat,
            boolean fixedRows,
            Optional<OverTime.Counter> overTime) {
        this.test = test;
        this.overTime = overTime;
        keepsCurves = firstRepeat;
        // Where repeats have other test rows, their spread gives the intervals.
        all = new ScoreTally(test, known, trained, firstRepeat || overTime.isPresent() || fixedRows);
        novel = Optional.ofNullable(test.tag(Tag.IN_TRAINING)).map(any -> new Tally(test.schema(), known));
        groups = new RowGroups.Counter(test, known);
    }

    /** Scores a detector on all the test rows, and shows {@code keep} its answers. */
    public TestScores of(Detector detector, String name, Monitor monitor, BiConsumer<Dataset, Predictions> keep) {
        long nanos = 0;
        try (Monitor.Task progress = monitor.task("Scoring " + name, test.rows())) {
            for (Iterator<Dataset> chunks = detector.chunks(test).iterator(); chunks.hasNext(); ) {
                Dataset chunk = chunks.next();
                Dataset prepared = detector.transformer().apply(chunk);
                prepared.requireFinite();
                long start = System.nanoTime();
                Predictions answers = detector.predictPrepared(prepared);
                nanos += System.nanoTime() - start;
                add(chunk, answers);
                keep.accept(chunk, answers);
                progress.advance(chunk.rows());
            }
        }
        return scores(nanos / 1e9);
    }

    public void add(Dataset chunk, Predictions answers) {
        int[] truth = chunk.labels();
        int[] inTraining = Objects.requireNonNullElse(chunk.tag(Tag.IN_TRAINING), new int[0]);
        all.add(chunk, answers.labels(), answers.probabilities().values(), answers.attackScores());
        novel.ifPresent(tally -> tally.add(truth, answers.labels(), row -> 1 - inTraining[row]));
        groups.add(truth, answers.labels());
        overTime.ifPresent(counter -> counter.add(chunk, answers.labels()));
    }

    public TestScores scores(double predictSeconds) {
        return new TestScores(
                all.rows(),
                all.flows(),
                novel.map(Tally::matrix).orElse(null),
                predictSeconds,
                keepsCurves ? all.curves() : Map.of(),
                groups.groups(),
                all.scorecard(),
                overTime.map(OverTime.Counter::result).orElse(null));
    }
}

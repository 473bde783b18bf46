package org.sluice.experiments.run;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Tag;
import org.sluice.core.data.Times;
import org.sluice.core.detect.Predictions;
import org.sluice.core.metrics.ScoreTally;
import org.sluice.core.metrics.Tally;
import org.sluice.core.split.Splitter;
import org.sluice.experiments.measure.OverTime;
import org.sluice.experiments.measure.RowGroups;
import org.sluice.experiments.store.TestScores;

/** Scores one model's answers on a case's test rows, a chunk at a time and in order. */
public final class TestScoring {
    private final ScoreTally all;
    private final Optional<Tally> novel;
    private final RowGroups.Counter groups;
    private final Optional<OverTime.Counter> overTime;
    private final boolean keepsCurves;

    /** {@code known} are the classes that the answers index. */
    public TestScoring(CaseRows on, List<String> known) {
        Dataset test = on.split().test();
        keepsCurves = on.key().repeat() == 1;
        overTime = on.splitter() == Splitter.CUTOFF && Times.areIn(test)
                ? Optional.of(new OverTime.Counter(on.wholeSplit(), known))
                : Optional.empty();
        // Where repeats have other test rows, their spread gives the intervals.
        all = new ScoreTally(
                test,
                known,
                on.split().train().classSizes().keySet(),
                keepsCurves || overTime.isPresent() || on.workload().test().isPresent());
        novel = Optional.ofNullable(test.tag(Tag.IN_TRAINING)).map(any -> new Tally(test.schema(), known));
        groups = new RowGroups.Counter(test, known);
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

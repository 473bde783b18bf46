package org.sluice.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.device.Placement;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.Learner;
import org.sluice.core.metrics.Metric;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;

class SearchTest {
    private static final Dataset ROWS = Threshold.rows(900);

    @TempDir
    Path folder;

    private final Shifting preparation = new Shifting();
    private final Folds folds = Folds.kFold(ROWS, Splitter.RANDOM, 3, preparation, 1);
    private Threshold algorithm = new Threshold();

    private Search search(SearchOptions options, String... space) {
        Learner learner = Learner.of(algorithm);
        List<Axis> axes = Arrays.stream(space)
                .map(axis -> axis.split("="))
                .map(axis -> Axis.of(
                        axis[0].equals("shift") ? preparation.settings() : learner.settings(), axis[0], axis[1]))
                .toList();
        return new Search(learner, axes, options);
    }

    private SearchContext context(String name) {
        return SearchContext.of(folder.resolve(name), 5);
    }

    private SearchResult grid(String... space) {
        return search(SearchOptions.of(Strategy.GRID), space).run(folds, context("grid"));
    }

    @Test
    void aGridTriesEachCombinationOnceAndFindsTheBest() {
        SearchResult result = grid("cut=0..1:0.1", "mood=good", "idle=1..3");
        assertThat(result.trials()).extracting(TrialScore::values).hasSize(33).doesNotHaveDuplicates();
        assertThat(result.winner().values()).containsEntry("cut", "0.6").containsEntry("idle", "1");
        assertThat(result.trials().get(result.best()).foldScores()).containsExactly(1, 1, 1);
        assertThat(algorithm.fits).hasValue(99);
    }

    @Test
    void aFullCardFailsOneCandidateAndNoMoreFitsStartThanCardsHold() {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Placement card = new Placement() {
            @Override
            public int gpuSlots(Engine engine, long cells) {
                return 2;
            }

            @Override
            public <T> T run(Engine engine, Function<Device, T> fit) {
                most.accumulateAndGet(running.incrementAndGet(), Math::max);
                T result = fit.apply(new Device(0));
                running.decrementAndGet();
                return result;
            }
        };
        Search search = search(SearchOptions.of(Strategy.GRID), "mood=greedy,good", "sleep=20");
        SearchContext context = new SearchContext(new Journal(folder.resolve("card")), 5, card, Monitor.SILENT);

        SearchResult result = Parallel.withThreads(6, () -> search.run(folds, context));

        assertThat(result.trials())
                .extracting(TrialScore::failure)
                .containsExactly("cuda:0 ran out of memory: Failed to allocate", "");
        assertThat(most.get()).isLessThanOrEqualTo(2);
        assertThat(search.mostFits(3)).isEqualTo(algorithm.fits.get());
    }

    @Test
    void sharedParametersCostNoFurtherFits() {
        algorithm = new Threshold("cut");
        assertThat(grid("cut=0..1:0.1", "idle=1..3").winner().values()).containsEntry("cut", "0.6");
        assertThat(algorithm.fits).hasValue(9);
    }

    @Test
    void eachFoldIsPreparedOnceForEachPreparationAndOnlyTrainingRowsAreResampled() {
        SearchResult result = grid("cut=0.5,0.8", "shift=0,0.2");
        assertThat(result.winner().ofPreparation()).isEqualTo(Map.of("shift", "0.2"));
        assertThat(result.winner().ofLearner()).isEqualTo(Map.of("cut", "0.8"));
        assertThat(preparation.fittedOn()).hasSize(6).allMatch(rows -> rows.rows() == 600);
        Split fold = folds.prepared(0, Map.of(), CategoryEncoding.CODES);
        assertThat(List.of(fold.train().rows(), fold.test().rows())).containsExactly(1200, 300);
    }

    @ParameterizedTest
    @EnumSource(Strategy.class)
    void aTrialLimitIsExactAndThreadsChangeNothing(Strategy strategy) {
        Search search = search(
                new SearchOptions(strategy, Metric.BALANCED_ACCURACY, 41, null, false), "cut=0..1:0.01", "idle=1..9");
        SearchResult one = Parallel.withThreads(1, () -> search.run(folds, context("one")));
        SearchResult five = Parallel.withThreads(5, () -> search.run(folds, context("five")));
        assertThat(one.trials()).extracting(TrialScore::values).hasSize(41).doesNotHaveDuplicates();
        assertThat(five).usingRecursiveComparison().isEqualTo(one);
    }

    @ParameterizedTest
    @EnumSource(Strategy.class)
    void aSmallSpaceIsExhausted(Strategy strategy) {
        assertThat(search(SearchOptions.of(strategy), "cut=0.2,0.6")
                        .run(folds, context("two"))
                        .trials())
                .hasSize(2);
        assertThat(search(SearchOptions.of(strategy), "cut=0.2")
                        .run(folds, context("one"))
                        .trials())
                .hasSize(1);
    }

    @Test
    void breedingMovesTowardsTheBest() {
        SearchResult result = search(
                        new SearchOptions(Strategy.GENETIC, Metric.BALANCED_ACCURACY, 96, null, false),
                        "cut=0..1:0.001",
                        "idle=1..99")
                .run(folds, context("genetic"));
        Function<List<TrialScore>, Double> mean = trials ->
                trials.stream().mapToDouble(TrialScore::score).average().orElseThrow();
        assertThat(mean.apply(result.trials().subList(72, 96)))
                .isGreaterThan(mean.apply(result.trials().subList(0, 12)) + 0.05);
    }

    @Test
    void anErrorRateIsMinimised() {
        SearchResult result = search(
                        new SearchOptions(Strategy.GRID, Metric.MISS_RATE, 0, null, false), "cut=0.9,0.6,0.7")
                .run(folds, context("miss"));
        assertThat(result.winner().values()).containsEntry("cut", "0.6");
    }

    @Test
    void aFailureIsRecordedAndTheSearchGoesOn() {
        SearchResult result = grid("mood=bad,good");
        assertThat(result.trials()).extracting(TrialScore::failure).containsExactly("out of sorts", "");
        assertThat(result.best()).isEqualTo(1);
        assertThat(Search.finished(context("grid").journal()))
                .get()
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> a.equals(b), Double.class)
                .isEqualTo(result);
    }

    @Test
    void aFailureThatMayPassKeepsItsTraceAndIsTriedAgain() {
        assertThat(grid("mood=bad,good").passingFailure()).contains("IllegalStateException: out of sorts", "\tat ");
        assertThat(algorithm.fits).hasValue(6);
        grid("mood=bad,good");
        assertThat(algorithm.fits).hasValue(9);
    }

    @Test
    void anUndefinedScoreIsAFailure() {
        Dataset noBenign = Dataset.of(Schema.of(ROWS.features(), ROWS.classes()), ROWS.columns(), ROWS.labels());
        Search search = search(new SearchOptions(Strategy.GRID, Metric.MISS_RATE, 0, null, false), "cut=0.5");
        assertThatThrownBy(() -> search.run(
                        Folds.of(noBenign, Folds.splits(noBenign, Splitter.RANDOM, 2, true, 1), preparation, 1),
                        context("nan")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("miss_rate is undefined");
    }

    @Test
    void partsDoneElsewhereAreNotRepeated() {
        Search search = search(SearchOptions.of(Strategy.GRID), "cut=0..1:0.1");
        search.runPart(folds, context("parts"), new Shard(2, 3)::owns);
        assertThat(algorithm.fits).hasValue(11);
        SearchResult joined = search.run(folds, context("parts"));
        assertThat(algorithm.fits).hasValue(33);
        assertThat(joined).usingRecursiveComparison().isEqualTo(search.run(folds, context("whole")));
    }

    @Test
    void anUnwritableJournalStopsTheSearch() throws IOException {
        Files.writeString(folder.resolve("grid"), "a file where the folder should be");
        assertThatThrownBy(() -> grid("cut=0..1:0.1")).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void aBudgetEndsTheSearch() {
        SearchResult result = search(
                        new SearchOptions(Strategy.RANDOM, Metric.BALANCED_ACCURACY, 0, Duration.ofMillis(300), false),
                        "idle=1..5000",
                        "sleep=20")
                .run(folds, context("budget"));
        assertThat(result.trials()).hasSizeLessThan(1000);
        assertThat(result.notes()).anyMatch(note -> note.startsWith("The budget ended"));
    }

    @Test
    void halvingGivesMoreRowsToFewerCandidates() {
        SearchResult result = search(
                        new SearchOptions(Strategy.GRID, Metric.BALANCED_ACCURACY, 0, null, true), "cut=0.1..0.95:0.05")
                .run(folds, context("halving"));
        assertThat(result.winner().values()).containsEntry("cut", "0.6");
        assertThat(algorithm.trainingSizes.stream().collect(Collectors.groupingBy(rows -> rows, Collectors.counting())))
                .isEqualTo(Map.of(133, 18 * 3L, 400, 6 * 3L, 1200, 2 * 3L));
    }

    @Test
    void aPathComesFromTheLearner() {
        assertThat(grid("cut=path").trials())
                .extracting(trial -> trial.values().get(0))
                .containsExactly("0.25", "0.6");
    }

    @Test
    void classesSmallerThanTheFoldCountAreReported() {
        Dataset few = ROWS.slice(0, 542);
        assertThat(Folds.kFold(few, Splitter.RANDOM, 3, preparation, 1).smallClassNote())
                .get()
                .asString()
                .endsWith("high (2).");
        assertThat(folds.smallClassNote()).isEmpty();
    }

    @Test
    void aHugeGridIsRefusedAtOnce() {
        assertThatThrownBy(() -> search(SearchOptions.of(Strategy.GRID), "idle=1..5000", "sleep=1..5000"))
                .hasMessageContaining("25,000,000 candidates");
    }

    @Test
    void aBudgetThatEndsHalvingAfterItsFirstRungIsReported() {
        Search search = search(
                new SearchOptions(Strategy.GRID, Metric.BALANCED_ACCURACY, 0, Duration.ofHours(1), true),
                "cut=0.1..0.6:0.1");
        SearchContext context = context("spent");
        List<Trial> trials = new Proposals(
                        new TrialSpace(search.axes(), search.options().strategy()), search.options(), context.seed())
                .nextBatch();
        for (SharedFit unit : SharedFit.plan(trials, Set.of(), 3, StrictMath.pow(3, -1))) {
            context.journal().record(unit.name(), new SharedFit.Outcome(new double[] {0.5}, "", null, 1e6, "cpu"));
        }
        SearchResult result = search.run(folds, context);
        assertThat(algorithm.fits).hasValue(0);
        assertThat(result.notes()).containsExactly("The budget ended the search of threshold after 6 candidates.");
    }
}

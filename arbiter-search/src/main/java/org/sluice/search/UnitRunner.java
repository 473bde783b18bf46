package org.sluice.search;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.deeplearning4j.arbiter.optimize.api.Candidate;
import org.deeplearning4j.arbiter.optimize.api.OptimizationResult;
import org.deeplearning4j.arbiter.optimize.api.TaskCreator;
import org.deeplearning4j.arbiter.optimize.api.data.DataProvider;
import org.deeplearning4j.arbiter.optimize.api.data.DataSource;
import org.deeplearning4j.arbiter.optimize.api.score.ScoreFunction;
import org.deeplearning4j.arbiter.optimize.api.termination.MaxTimeCondition;
import org.deeplearning4j.arbiter.optimize.api.termination.TerminationCondition;
import org.deeplearning4j.arbiter.optimize.config.OptimizationConfiguration;
import org.deeplearning4j.arbiter.optimize.generator.GridSearchCandidateGenerator;
import org.deeplearning4j.arbiter.optimize.parameter.discrete.DiscreteParameterSpace;
import org.deeplearning4j.arbiter.optimize.runner.CandidateInfo;
import org.deeplearning4j.arbiter.optimize.runner.CandidateStatus;
import org.deeplearning4j.arbiter.optimize.runner.IOptimizationRunner;
import org.deeplearning4j.arbiter.optimize.runner.LocalOptimizationRunner;
import org.deeplearning4j.arbiter.optimize.runner.listener.StatusListener;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Parallel;

/** Runs numbered units side by side on Arbiter's runner, until all are done or the time is up. */
@SuppressWarnings("rawtypes") // Arbiter's interfaces use them.
final class UnitRunner implements TaskCreator, TerminationCondition {
    private final int count;
    private final IntConsumer unit;
    private final int workers;
    private final int threads = Parallel.threads();
    private final Semaphore freeThreads = new Semaphore(threads, true);
    private final AtomicReference<@Nullable Throwable> fatal = new AtomicReference<>();

    private UnitRunner(int count, int workers, IntConsumer unit) {
        this.workers = workers;
        this.count = count;
        this.unit = unit;
    }

    /** An exception from a unit stops the run and is thrown here; Arbiter alone would only log it. */
    static void run(int count, int workers, IntConsumer unit, Objective objective, Duration timeLeft) {
        UnitRunner units = new UnitRunner(count, workers, unit);
        OptimizationConfiguration configuration = new OptimizationConfiguration.Builder()
                .candidateGenerator(new GridSearchCandidateGenerator(
                        new DiscreteParameterSpace<>(
                                IntStream.range(0, count).boxed().toList()),
                        1,
                        GridSearchCandidateGenerator.Mode.Sequential,
                        Map.of()))
                .scoreFunction(objective)
                .terminationConditions(units, new MaxTimeCondition(timeLeft.toMillis(), TimeUnit.MILLISECONDS))
                .build();
        new PromptRunner(Math.min(count, workers), configuration, units).execute();
        Throwable failure = units.fatal.get();
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    @Override
    public void initialize(IOptimizationRunner runner) {}

    @Override
    public boolean terminate(IOptimizationRunner runner) {
        return fatal.get() != null || runner.numCandidatesTotal() == count;
    }

    @Override
    public Callable<OptimizationResult> create(
            Candidate candidate,
            Class<? extends DataSource> source,
            Properties properties,
            ScoreFunction score,
            List<StatusListener> listeners,
            IOptimizationRunner runner) {
        return () -> execute(candidate);
    }

    @Override
    @SuppressWarnings("deprecation") // The runner calls this one when it has no data source.
    public Callable<OptimizationResult> create(
            Candidate candidate,
            DataProvider provider,
            ScoreFunction score,
            List<StatusListener> listeners,
            IOptimizationRunner runner) {
        return () -> execute(candidate);
    }

    private OptimizationResult execute(Candidate candidate) {
        int index = candidate.getIndex();
        int share = threadsFor(index);
        freeThreads.acquireUninterruptibly(share);
        try {
            Parallel.withThreads(share, () -> {
                unit.accept(index);
                return index;
            });
        } catch (RuntimeException | Error e) {
            fatal.compareAndSet(null, e);
        } finally {
            freeThreads.release(share);
        }
        CandidateInfo info = new CandidateInfo();
        info.setCandidateStatus(CandidateStatus.Complete);
        return new OptimizationResult(candidate, null, index, null, info, null);
    }

    /** An equal share each, except that the last few units divide all threads among them. */
    private int threadsFor(int index) {
        int last = count % workers;
        return index < count - last ? threads / workers : threads / last;
    }

    /** Arbiter's runner waits a second for results before it starts any task, and leaves a thread pool behind. */
    private static final class PromptRunner extends LocalOptimizationRunner {
        PromptRunner(int workers, OptimizationConfiguration configuration, TaskCreator tasks) {
            super(workers, configuration, tasks);
            // By default it returns after two days, although the last fits are still running.
            setShutdownMaxWaitMS(Long.MAX_VALUE);
            completedFutures = new LinkedBlockingQueue<>() {
                @Override
                public @Nullable Future<OptimizationResult> poll(long timeout, TimeUnit timeUnit)
                        throws InterruptedException {
                    return queuedFutures.isEmpty() ? null : super.poll(timeout, timeUnit);
                }
            };
        }

        @Override
        public void shutdown(boolean awaitTermination) {
            super.shutdown(awaitTermination);
            futureListenerExecutor.shutdown();
        }
    }
}

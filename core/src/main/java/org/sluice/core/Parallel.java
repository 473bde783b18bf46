package org.sluice.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The one thread budget. Loops share out the calling thread's budget, so nested loops and native libraries that ask
 * {@link #threads()} never use more in total.
 */
public final class Parallel {
    private static final ScopedValue<Integer> BUDGET = ScopedValue.newInstance();
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final ExecutorService POOL = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "sluice-worker");
        thread.setDaemon(true);
        return thread;
    });

    private Parallel() {}

    /** Work on the rows from {@code from} up to, but not including, {@code to}. */
    @FunctionalInterface
    public interface RangeBody {
        /**
         * Works on one range.
         *
         * @param from the first row
         * @param to the row after the last
         */
        void run(int from, int to);
    }

    private record Failure(int index, Throwable cause) {}

    /** {@return how many threads the calling code may keep busy} */
    public static int threads() {
        return BUDGET.orElse(CORES);
    }

    /**
     * Runs some work on the calling thread, with a thread budget of its own.
     *
     * @param <T> the type of the result
     * @param threads the budget, at least 1
     * @param work the code to run
     * @return the work's result
     */
    public static <T> T withThreads(int threads, Supplier<T> work) {
        if (threads < 1) {
            throw new InputException("The number of threads must be at least 1, not " + threads + ".");
        }
        return ScopedValue.where(BUDGET, threads).call(work::get);
    }

    /**
     * Runs the body for each index, started in order. Of several failures, that of the lowest index is thrown.
     *
     * @param count the number of indices
     * @param body takes each index from 0, on any thread
     */
    public static void forEach(int count, IntConsumer body) {
        int workers = Math.min(threads(), count);
        if (workers <= 1) {
            for (int i = 0; i < count; i++) {
                body.accept(i);
            }
            return;
        }
        int share = threads() / workers;
        AtomicInteger next = new AtomicInteger();
        Supplier<Optional<Failure>> worker = () -> withThreads(share, () -> drain(next, count, body));
        List<CompletableFuture<Optional<Failure>>> others = Stream.generate(
                        () -> CompletableFuture.supplyAsync(worker, POOL))
                .limit(workers - 1)
                .toList();
        Stream.concat(worker.get().stream(), others.stream().flatMap(other -> other.join().stream()))
                .min(Comparator.comparingInt(Failure::index))
                .ifPresent(Parallel::rethrow);
    }

    /**
     * {@return the body's result for each index, in index order}
     * @param <T> the type of a result
     * @param count the number of indices
     * @param body takes each index from 0, on any thread
     */
    public static <T> List<T> map(int count, IntFunction<T> body) {
        List<T> results = new ArrayList<>(Collections.nCopies(count, null));
        forEach(count, i -> results.set(i, body.apply(i)));
        return results;
    }

    /**
     * Cuts rows into ranges, and works on them side by side. The cuts do not depend on the number of threads.
     *
     * @param count the number of rows
     * @param size the most rows in a range
     * @param body takes each range, on any thread
     */
    public static void forRanges(int count, int size, RangeBody body) {
        int ranges = Math.ceilDiv(count, size);
        forEach(ranges, i -> body.run(i * size, (int) Math.min(count, (i + 1L) * size)));
    }

    private static Optional<Failure> drain(AtomicInteger next, int count, IntConsumer body) {
        for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
            try {
                body.accept(i);
            } catch (RuntimeException | Error e) {
                next.set(count);
                return Optional.of(new Failure(i, e));
            }
        }
        return Optional.empty();
    }

    private static void rethrow(Failure failure) {
        if (failure.cause() instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) failure.cause();
    }
}

package org.sluice.pipelines.table;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Input that can be read only once, and may never end. A thread of its own reads a bounded way ahead, so that lines which
 * come faster than they are taken are taken together, and a slow taker slows the writer.
 */
public final class Pipe implements AutoCloseable {
    private static final int READ_BYTES = 1 << 16;
    private static final int RUNS_AHEAD = 64;
    private static final int LINES_TAKEN = 1 << 14;
    private static final long PATIENCE_MILLIS = 200;
    private static final Set<Path> STANDARD_INPUT = Set.of(Path.of("-"), Path.of("/dev/stdin"));
    private static final LineRun END = LineRun.lost(0, "");

    private final Source source;
    private final BlockingQueue<LineRun> arrived = new ArrayBlockingQueue<>(RUNS_AHEAD);
    private final PipeLines lines = new PipeLines();
    private final Thread reader = new Thread(this::read, "sluice-pipe");
    private volatile boolean stopping;
    private volatile boolean awaitingInput = true;
    private volatile @Nullable Throwable failure;
    private boolean started;
    private boolean ended;

    /** {@code name} is for messages. The stream is opened on the reading thread, since opening a FIFO waits for a writer. */
    public Pipe(String name, IOSupplier<InputStream> input) {
        source = Source.of(name, input);
        reader.setDaemon(true);
    }

    /** The pipe that a path names: {@code -} for standard input, a FIFO or a device. Empty for any other path. */
    public static Optional<Pipe> at(Path path) {
        if (STANDARD_INPUT.contains(path)) {
            return Optional.of(new Pipe("standard input", () -> CloseShieldInputStream.wrap(System.in)));
        }
        return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path)
                // A channel's stream cannot tell how much a pipe holds.
                ? Optional.of(new Pipe(path.toString(), () -> new FileInputStream(path.toFile())))
                : Optional.empty();
    }

    public String name() {
        return source.name();
    }

    /** The lines that have arrived. Waits a moment for the first, and is empty if none came. Null at the end. */
    public @Nullable List<LineRun> take() {
        if (!started) {
            started = true;
            reader.start();
        }
        if (ended) {
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure instanceof Exception cause) {
                throw source.unreadable(cause);
            }
            return null;
        }
        boolean stopped = stopping && awaitingInput;
        List<LineRun> runs = new ArrayList<>();
        int count = 0;
        for (LineRun run = awaitRun(); run != null; run = count < LINES_TAKEN ? arrived.poll() : null) {
            if (run.equals(END)) {
                ended = true;
                return runs;
            }
            runs.add(run);
            count += run.count();
        }
        // A read cannot be interrupted. One that has waited all this time has nothing more to give.
        if (runs.isEmpty() && stopped && awaitingInput && arrived.isEmpty()) {
            ended = true;
            return lines.cutOff();
        }
        return runs;
    }

    /** Ends the input after what has been written to it by now. Any thread may call this. */
    public void stop() {
        stopping = true;
    }

    @Override
    public void close() {
        stopping = true;
        reader.interrupt();
    }

    private @Nullable LineRun awaitRun() {
        try {
            return arrived.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            // Whoever interrupts the taker wants what stop() does.
            stop();
            return null;
        }
    }

    private void read() {
        try {
            try (InputStream in = source.text(bytes -> {})) {
                copy(in);
            } catch (IOException | RuntimeException | Error e) {
                failure = e;
            }
            awaitingInput = false;
            arrived.put(END);
        } catch (InterruptedException e) {
            // Closed: nobody takes lines any more.
        }
    }

    private void copy(InputStream in) throws IOException, InterruptedException {
        byte[] buffer = new byte[READ_BYTES];
        long due = Long.MAX_VALUE;
        boolean stopped = false;
        while (true) {
            if (stopping && !stopped) {
                stopped = true;
                due = in.available();
            }
            awaitingInput = true;
            int count = due > 0 ? in.read(buffer, 0, (int) Math.min(buffer.length, due)) : -1;
            awaitingInput = false;
            for (LineRun run : count >= 0 ? lines.add(buffer, count) : stopping ? lines.cutOff() : lines.last()) {
                arrived.put(run);
            }
            if (count < 0) {
                return;
            }
            due -= count;
        }
    }
}

package org.sluice.experiments.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Monitor;

/**
 * Notes and progress bars on standard error. On a terminal the innermost running task has one line, redrawn in place; in
 * a log, a task that lasts gets a line now and then.
 */
final class Terminal implements Monitor {
    /** The launcher sets this when standard error is a terminal. */
    private static final @Nullable Integer COLUMNS = Integer.getInteger("sluice.columns");

    private static final String ERASE_LINE = "\r\u001b[K";
    private static final int LOG_COLUMNS = 110;
    private static final Duration LOG_INTERVAL = Duration.ofSeconds(15);
    private static final Duration REDRAW_INTERVAL = Duration.ofMillis(200);

    private final PrintWriter err;
    private final Set<String> said = new HashSet<>();
    private final Deque<Bar> running = new ArrayDeque<>();

    Terminal(PrintWriter err) {
        this.err = err;
    }

    /** Each repeat makes the same notes; one of each is enough. */
    @Override
    public synchronized void note(String message) {
        if (said.add(message)) {
            err.println((COLUMNS == null ? "" : ERASE_LINE) + TextTable.printable(message));
        }
    }

    @Override
    public Task task(String title, long total) {
        Bar bar = new Bar(title, total);
        synchronized (this) {
            running.push(bar);
        }
        return bar;
    }

    private synchronized void draw(Bar bar, String line) {
        if (bar.equals(running.peek())
                && System.nanoTime() - bar.start >= interval().toNanos()) {
            err.print(COLUMNS == null ? line.strip() + System.lineSeparator() : ERASE_LINE + line);
            err.flush();
        }
    }

    private synchronized void remove(Bar bar) {
        running.remove(bar);
        err.print(COLUMNS == null ? "" : ERASE_LINE);
        err.flush();
    }

    private static Duration interval() {
        return COLUMNS == null ? LOG_INTERVAL : REDRAW_INTERVAL;
    }

    private final class Bar implements Task {
        private final long start = System.nanoTime();
        private final ProgressBar bar;

        Bar(String title, long total) {
            bar = new ProgressBarBuilder()
                    .setTaskName(title)
                    .setInitialMax(total)
                    .setStyle(ProgressBarStyle.ASCII)
                    .continuousUpdate()
                    .setUpdateIntervalMillis((int) interval().toMillis())
                    .setConsumer(new DelegatingProgressBarConsumer(
                            line -> draw(this, line), COLUMNS == null ? LOG_COLUMNS : COLUMNS - 1))
                    .build();
        }

        @Override
        public void advance(long steps) {
            bar.stepBy(steps);
        }

        @Override
        public void status(String text) {
            bar.setExtraMessage(text);
        }

        @Override
        public void close() {
            remove(this);
            bar.close();
        }
    }
}

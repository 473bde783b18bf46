package org.sluice.pipelines.table;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Consecutive whole lines of a {@link Pipe}, in UTF-8, each with its line end. */
public final class LineRun {
    private final byte[] bytes;

    /** Where each line starts, and then where the last one ends. */
    private final int[] starts;

    private final long firstLine;
    private final @Nullable String fault;

    LineRun(byte[] bytes, int[] starts, long firstLine, @Nullable String fault) {
        this.bytes = bytes;
        this.starts = starts;
        this.firstLine = firstLine;
        this.fault = fault;
    }

    /** Stands for one line that could not be kept. */
    static LineRun lost(long line, String fault) {
        return new LineRun(new byte[] {'\n'}, new int[] {0, 1}, line, fault);
    }

    public int count() {
        return starts.length - 1;
    }

    /** The first line's number in the stream, from 1. */
    public long firstLine() {
        return firstLine;
    }

    /** Why this run's one line was not kept, if it was not. */
    public Optional<String> fault() {
        return Optional.ofNullable(fault);
    }

    /** A copy of the lines, and one spare byte for a scan that looks ahead. */
    public byte[] copy() {
        return Arrays.copyOfRange(bytes, starts[0], starts[count()] + 1);
    }

    public String text(int line) {
        return new String(bytes, starts[line], starts[line + 1] - starts[line], StandardCharsets.UTF_8);
    }

    /** Whether a line starts with a character that is no plain ASCII, or with this one. */
    public boolean mayStartWith(int line, char first) {
        return bytes[starts[line]] == first || bytes[starts[line]] < 0;
    }

    public LineRun slice(int from, int to) {
        return new LineRun(bytes, Arrays.copyOfRange(starts, from, to + 1), firstLine + from, fault);
    }
}

package org.sluice.pipelines.table;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts bytes into numbered lines as they arrive. A line is whole as soon as its end has come. */
final class PipeLines {
    private static final String TOO_LONG = "the line is longer than the limit of " + Limits.LINE_BYTES + " bytes.";

    /** The line that has begun. */
    private final ByteArrayOutputStream begun = new ByteArrayOutputStream();

    private long nextLine = 1;
    private boolean afterReturn;

    /** Whether the line that has begun was too long, and is being passed over. */
    private boolean discarding;

    /** The lines that these bytes complete. They must be fewer than {@link Limits#LINE_BYTES}. */
    synchronized List<LineRun> add(byte[] bytes, int length) {
        List<LineRun> runs = new ArrayList<>();
        if (length == 0) {
            return runs;
        }
        // A CRLF may come in two halves.
        int from = afterReturn && bytes[0] == '\n' ? 1 : 0;
        afterReturn = bytes[length - 1] == '\r';
        int[] ends = ends(bytes, from, length);
        if (!discarding && begun.size() + (ends.length == 0 ? length : ends[0]) - from > Limits.LINE_BYTES) {
            runs.add(LineRun.lost(nextLine++, TOO_LONG));
            begun.reset();
            discarding = true;
        }
        if (discarding && ends.length > 0) {
            discarding = false;
            from = ends[0];
            ends = Arrays.copyOfRange(ends, 1, ends.length);
        }
        if (ends.length > 0) {
            runs.add(run(bytes, from, ends));
            from = ends[ends.length - 1];
        }
        if (!discarding) {
            begun.write(bytes, from, length - from);
        }
        return runs;
    }

    /** At the end of the input, a line needs no line end. */
    synchronized List<LineRun> last() {
        return begun.size() == 0 ? List.of() : add(new byte[] {'\n'}, 1);
    }

    /** When reading is stopped, a line without its end may lack more than that. */
    synchronized List<LineRun> cutOff() {
        boolean whole = begun.size() == 0;
        begun.reset();
        return whole
                ? List.of()
                : List.of(LineRun.lost(nextLine++, "only a part of it had come when reading was stopped."));
    }

    private LineRun run(byte[] bytes, int from, int[] ends) {
        int shift = begun.size() - from;
        byte[] whole = Arrays.copyOf(begun.toByteArray(), ends[ends.length - 1] + shift);
        System.arraycopy(bytes, from, whole, begun.size(), whole.length - begun.size());
        begun.reset();
        int[] starts = new int[ends.length + 1];
        Arrays.setAll(starts, line -> line == 0 ? 0 : ends[line - 1] + shift);
        LineRun run = new LineRun(whole, starts, nextLine, null);
        nextLine += ends.length;
        return run;
    }

    /** The places after each line end. */
    private static int[] ends(byte[] bytes, int from, int to) {
        IntStream.Builder ends = IntStream.builder();
        for (int at = from; at < to; at++) {
            byte next = bytes[at];
            if (next <= '\r' && (next == '\n' || (next == '\r' && (at + 1 == to || bytes[at + 1] != '\n')))) {
                ends.add(at + 1);
            }
        }
        return ends.build().toArray();
    }
}

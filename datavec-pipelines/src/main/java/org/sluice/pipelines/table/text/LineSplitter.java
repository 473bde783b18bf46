package org.sluice.pipelines.table.text;

import java.util.Arrays;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.Numbers;
import org.sluice.pipelines.table.RowSink;

/**
 * Splits lines at a separator, and reads their plain numbers in the same pass over the bytes. Nearly every line of a flow
 * file needs no more. A subclass says what a cell's text means, and takes over the lines that are no plain rows.
 */
abstract class LineSplitter {
    private static final int ENDS_CELL = 1;
    /** Padding, a quote, an escape or a part of a longer character. */
    private static final int UNUSUAL = 2;

    final Lines lines;
    final RowSink sink;
    /** The number of the line at hand. */
    long line;

    private final byte[] bytes;
    private final byte separator;
    /** The decimal mark; a digit, which never follows a run of digits, where fractions need a closer look. */
    private final byte point;

    private final byte[] kindOfByte = new byte[256];
    private final RowSink.Need[] needs;
    private char[] chars = new char[64];

    LineSplitter(Lines lines, RowSink sink, char separator, int width, DecimalMark mark) {
        this.lines = lines;
        this.sink = sink;
        this.separator = (byte) separator;
        bytes = lines.bytes();
        char decimal = mark == DecimalMark.COMMA ? ',' : '.';
        point = (byte) (mark == DecimalMark.UNKNOWN || decimal == separator ? '0' : decimal);
        for (int b = 0; b < kindOfByte.length; b++) {
            kindOfByte[b] = (byte)
                    (b == separator || Lines.isEnd((byte) b)
                            ? ENDS_CELL
                            : b <= ' ' || b > '~' || b == '"' || b == '\\' ? UNUSUAL : 0);
        }
        needs = new RowSink.Need[width];
        Arrays.setAll(needs, sink::need);
        // The first cell shows what kind of line this is.
        readAsText(0);
    }

    final void readAsText(int column) {
        if (!isWantedAsWritten(column)) {
            needs[column] = RowSink.Need.TEXT;
        }
    }

    final boolean isWantedAsWritten(int column) {
        return needs[column] == RowSink.Need.WRITTEN;
    }

    /**
     * Gives the sink a cell, which has no padding. Returns false if it shows the line to be no plain row.
     *
     * @param unusual false if it surely has no quote or backslash
     */
    abstract boolean cell(int column, char[] text, int from, int to, boolean unusual);

    /** Deals with the line that starts there, and perhaps with more. Returns where the next starts. */
    abstract int otherLine(int start);

    /** Returns the number of line ends passed. The first {@code leading} lines are no plain rows. */
    final long feed(long leading) {
        int at = 0;
        while (at < lines.length()) {
            line++;
            int end = line > leading ? row(at) : -1;
            if (end >= 0) {
                sink.endRow(line);
                at = lines.after(end);
            } else {
                sink.forgetRow();
                at = otherLine(at);
            }
        }
        return lines.endsAbruptly() ? line - 1 : line;
    }

    /** Returns where the line's text ends, or -1 if it is no plain row. */
    private int row(int start) {
        int last = needs.length - 1;
        int at = start;
        for (int column = 0; ; column++) {
            RowSink.Need need = needs[column];
            int end =
                    need == RowSink.Need.NUMBER ? number(column, at) : need == RowSink.Need.NOTHING ? plainEnd(at) : -1;
            if (end < 0) {
                end = text(column, at);
            }
            if (end < 0 || (bytes[end] == separator) == (column == last)) {
                return -1;
            }
            if (column == last) {
                return end;
            }
            at = end + 1;
        }
    }

    /** Returns where the cell ends, or -1 if it is more than a few digits. */
    private int number(int column, int start) {
        int first = bytes[start] == '-' ? start + 1 : start;
        int at = first;
        long digits = 0;
        int next = bytes[at];
        for (; (char) (next - '0') <= 9; next = bytes[++at]) {
            digits = digits * 10 + next - '0';
        }
        if (at == first) {
            return -1;
        }
        int places = 0;
        if (next == point) {
            int fraction = ++at;
            for (next = bytes[at]; (char) (next - '0') <= 9; next = bytes[++at]) {
                digits = digits * 10 + next - '0';
            }
            places = at - fraction;
        }
        if ((next != separator && !Lines.isEnd((byte) next))
                || at - first > Numbers.LONGEST_SHORT
                || digits >= Numbers.EXACT) {
            return -1;
        }
        double value = Numbers.decimal(digits, places);
        sink.number(column, first == start ? value : -value);
        return at;
    }

    /** Returns where the cell ends, or -1 if it has an unusual byte. */
    private int plainEnd(int start) {
        int end = start;
        while (kindOfByte[bytes[end] & 0xff] == 0) {
            end++;
        }
        return kindOfByte[bytes[end] & 0xff] == ENDS_CELL ? end : -1;
    }

    private int text(int column, int start) {
        int end = start;
        int kinds = 0;
        int bits = 0;
        for (int kind; (kind = kindOfByte[bytes[end] & 0xff]) != ENDS_CELL; end++) {
            if (end - start == chars.length) {
                chars = Arrays.copyOf(chars, 2 * chars.length);
            }
            chars[end - start] = (char) bytes[end];
            bits |= bytes[end];
            kinds |= kind;
        }
        int from = 0;
        int to = end - start;
        if (kinds != 0) {
            if (bits < 0) {
                String decoded = lines.text(start, end);
                to = decoded.length();
                decoded.getChars(0, to, chars, 0);
            }
            from = Cells.start(chars, 0, to);
            to = Cells.end(chars, from, to);
        }
        return cell(column, chars, from, to, kinds != 0) ? end : -1;
    }
}

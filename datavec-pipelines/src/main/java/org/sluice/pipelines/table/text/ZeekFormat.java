package org.sluice.pipelines.table.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.RowProblem;
import org.sluice.pipelines.table.RowSink;
import org.sluice.pipelines.table.Skip;
import org.sluice.pipelines.table.SourceTable;
import org.sluice.pipelines.table.TableFormat;
import org.sluice.pipelines.table.TableStart;

/** Zeek's tab-separated logs. Cells come as Zeek's JSON would have them, so that one model reads both. */
public final class ZeekFormat implements TableFormat {
    static final Pattern FIRST_LINE = Pattern.compile("#separator\\s|#fields\t");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:x(\\p{XDigit}{2})|\\\\)");
    /** IoT-23 adds its labels to the last column, after spaces. */
    private static final Pattern GAP = Pattern.compile(" {2,}");

    private static final Set<String> NUMBER_TYPES = Set.of("count", "int", "double", "interval", "time", "port");
    /** The header lines that decide how a row is read, and those that do not. */
    private static final Set<String> SETTINGS = Set.of("#separator", "#empty_field", "#unset_field", "#fields");

    private static final Set<String> REMARKS = Set.of("#set_separator", "#path", "#open", "#types");
    private static final char[] TRUE = "true".toCharArray();
    private static final char[] FALSE = "false".toCharArray();

    @Override
    public boolean recognises(TableStart start) {
        return start.lines()
                .takeWhile(line -> line.startsWith("#"))
                .anyMatch(line -> FIRST_LINE.matcher(line).lookingAt());
    }

    @Override
    public SourceTable read(TableStart start) {
        Map<String, String> header = new HashMap<>();
        long headerLines = 0;
        for (Iterator<String> lines = start.text().lines().map(Cells::strip).iterator(); lines.hasNext(); ) {
            String line = lines.next();
            if ((!line.isEmpty() && !line.startsWith("#"))
                    || key(line).equals("#close")
                    || (SETTINGS.contains(key(line)) && header.containsKey(key(line)))) {
                break;
            }
            header.put(key(line), value(line));
            headerLines++;
        }
        String separator = unescaped(header.getOrDefault("#separator", "\t"));
        if (separator.length() != 1 || separator.charAt(0) > '~' || !header.containsKey("#fields")) {
            throw new InputException(start.source().name()
                    + " starts like a Zeek log, but its header lacks #fields or a #separator of one character.");
        }
        return LineTable.sampled(start, new Log(header, headerLines, separator.charAt(0)));
    }

    private static String key(String line) {
        int end = Math.min(1, line.length());
        while (end < line.length() && (Character.isLetter(line.charAt(end)) || line.charAt(end) == '_')) {
            end++;
        }
        return line.substring(0, end);
    }

    private static String value(String line) {
        return line.substring(Math.min(key(line).length() + 1, line.length()));
    }

    /** Escapes stand for bytes. Where those are no UTF-8, the text stays as written, so that no two values merge. */
    private static String unescaped(String text) {
        String bytes = ESCAPE.matcher(new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1))
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null ? "\\" : Character.toString(Integer.parseInt(escape.group(1), 16))));
        String plain = new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        return plain.indexOf('\uFFFD') < 0 ? plain : text;
    }

    private static final class Log implements LineSyntax {
        private final Map<String, String> settings;
        private final long headerLines;
        private final char separator;
        private final List<String> header = new ArrayList<>();
        /** The columns between separators. Any others are joined to the last of them. */
        private final int separated;

        private final String[] types;
        private final boolean[] isBool;
        private final char[] unset;
        private final char[] empty;

        Log(Map<String, String> settings, long headerLines, char separator) {
            this.settings = settings;
            this.headerLines = headerLines;
            this.separator = separator;
            Stream.of(split(settings.getOrDefault("#fields", "")))
                    .map(Cells::strip)
                    .forEach(header::add);
            separated = header.size();
            header.addAll(List.of(GAP.split(header.remove(separated - 1))));
            types = split(settings.getOrDefault("#types", ""));
            isBool = new boolean[separated];
            for (int column = 0; column < Math.min(separated, types.length); column++) {
                types[column] = GAP.split(types[column], -1)[0];
                isBool[column] = types[column].equals("bool");
            }
            unset = settings.getOrDefault("#unset_field", "-").toCharArray();
            empty = settings.getOrDefault("#empty_field", "(empty)").toCharArray();
        }

        private String[] split(String line) {
            return line.split(Pattern.quote(String.valueOf(separator)), -1);
        }

        @Override
        public List<String> header() {
            return Collections.unmodifiableList(header);
        }

        @Override
        public boolean isCategory(int column) {
            return types.length == separated && column < separated && !NUMBER_TYPES.contains(types[column]);
        }

        @Override
        public long feed(Lines lines, RowSink sink) {
            return new LogLines(lines, sink).feed(0);
        }

        private final class LogLines extends LineSplitter {
            LogLines(Lines lines, RowSink sink) {
                super(lines, sink, separator, separated, DecimalMark.POINT);
                if (separated < header.size()) {
                    readAsText(separated - 1);
                }
            }

            @Override
            boolean cell(int column, char[] text, int from, int to, boolean unusual) {
                if (column == 0 && (from == to || text[from] == '#')) {
                    return false;
                }
                if (column == separated - 1 && separated < header.size()) {
                    return joinedCells(text, from, to);
                }
                value(column, text, from, to, unusual);
                return true;
            }

            /** Zeek did not write the added cells, so a dash in them is a value. */
            private boolean joinedCells(char[] text, int from, int to) {
                int column = separated - 1;
                for (int start = from; start < to; column++) {
                    int end = start;
                    while (end < to && !(text[end] == ' ' && text[end + 1] == ' ')) {
                        end++;
                    }
                    if (column < separated) {
                        value(column, text, start, end, true);
                    } else if (column < header.size()) {
                        sink.text(column, text, start, end);
                    }
                    start = Cells.start(text, end, to);
                }
                return column == header.size();
            }

            private void value(int column, char[] text, int from, int to, boolean unusual) {
                char[] value = text;
                int start = from;
                int end = to;
                if (is(unset, text, from, to) || is(empty, text, from, to)) {
                    end = from;
                } else if (isBool[column] || (unusual && hasEscape(text, from, to))) {
                    value = rewritten(column, text, from, to);
                    start = 0;
                    end = value.length;
                }
                // One call, since the compiler copies the sink's code into each.
                sink.text(column, value, start, end);
                if (isWantedAsWritten(column)) {
                    sink.written(column, text, from, to);
                }
            }

            private char[] rewritten(int column, char[] text, int from, int to) {
                if (isBool[column] && to - from == 1 && (text[from] == 'T' || text[from] == 'F')) {
                    return text[from] == 'T' ? TRUE : FALSE;
                }
                return Cells.strip(unescaped(new String(text, from, to - from))).toCharArray();
            }

            private static boolean is(char[] word, char[] text, int from, int to) {
                return word.length == to - from
                        && (word.length == 1
                                ? word[0] == text[from]
                                : Arrays.equals(word, 0, word.length, text, from, to));
            }

            private static boolean hasEscape(char[] text, int from, int to) {
                for (int at = from; at < to; at++) {
                    if (text[at] == '\\') {
                        return true;
                    }
                }
                return false;
            }

            @Override
            int otherLine(int start) {
                int end = lines.endOfLine(start);
                String text = Cells.strip(lines.text(start, end));
                if (text.isEmpty()) {
                    sink.skipRow(Skip.BLANK);
                } else if (!text.startsWith("#")) {
                    int cells = split(text).length;
                    throw RowProblem.ofWidth(
                            line, cells + (separated < header.size() ? GAP.split(text).length - 1 : 0), header.size());
                } else if (!lines.first() || line > headerLines) {
                    sink.skipRow(kindOf(text));
                }
                return lines.after(end);
            }

            private Skip kindOf(String text) {
                String key = key(text);
                if (!SETTINGS.contains(key)) {
                    return key.equals("#close")
                            ? Skip.TRAILER
                            : REMARKS.contains(key) ? Skip.REPEATED_HEADER : Skip.COMMENT;
                }
                String value = ZeekFormat.value(text);
                if (!value.equals(settings.getOrDefault(key, value))) {
                    throw new RowProblem(
                            line,
                            -1,
                            "this " + key + " line differs from the first, so logs of different layouts were joined."
                                    + " Name them as separate files.");
                }
                return Skip.REPEATED_HEADER;
            }
        }
    }
}

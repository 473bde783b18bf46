package org.sluice.pipelines.table.text;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.DecimalMark;
import org.sluice.pipelines.table.Limits;
import org.sluice.pipelines.table.Numbers;
import org.sluice.pipelines.table.Source;
import org.sluice.pipelines.table.SourceTable;
import org.sluice.pipelines.table.TableFormat;
import org.sluice.pipelines.table.TableStart;

/** Any text, as cells between separators. Works out the separator, header and decimal mark from the first lines. */
public final class CsvFormat implements TableFormat {
    /** The comma comes last and so loses ties: beside another separator, it is a decimal mark. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',');

    private static final int LINES_ABOVE_DATA = 100;

    private static final int CHARACTERS_JUDGED = 1000;
    private static final Pattern LABEL_NAME = Pattern.compile("label|class|target", Pattern.CASE_INSENSITIVE);

    private record Line(long number, List<String> cells) {
        long filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).count();
        }

        boolean hasNumber() {
            return cells.stream().anyMatch(Numbers::isNumber);
        }

        /** Pandas names columns 0, 1, 2 when it is given no names. */
        boolean couldBeHeader() {
            List<String> numbers = cells.stream().filter(Numbers::isNumber).toList();
            return numbers.isEmpty()
                    || (numbers.size() > 2
                            && IntStream.range(0, numbers.size())
                                    .allMatch(i -> numbers.get(i).equals(String.valueOf(i))));
        }
    }

    @Override
    public boolean recognises(TableStart start) {
        String text = start.text();
        return text.indexOf('\0') < 0
                || text.chars()
                                .limit(CHARACTERS_JUDGED)
                                .filter(c -> c == 0 || c == '\uFFFD')
                                .count()
                        <= Math.min(text.length(), CHARACTERS_JUDGED) / 10;
    }

    @Override
    public SourceTable read(TableStart start) {
        return read(start, null);
    }

    static SourceTable read(TableStart start, CsvSyntax.@Nullable Trailer trailer) {
        Source source = start.source();
        String text = start.text();
        if (text.indexOf('\n') < 0
                && text.indexOf('\r') < 0
                && text.getBytes(StandardCharsets.UTF_8).length >= Limits.LINE_BYTES) {
            throw new InputException(source.name() + ", line 1: " + LineCutter.TOO_LONG);
        }
        char separator = separator(text);
        List<Line> lines = lines(text, separator, LINES_ABOVE_DATA + SourceTable.HEAD_ROWS);
        if (lines.isEmpty()) {
            throw new InputException(
                    source.name() + (text.contains("\"") ? " has a misplaced quote in its first line." : " is empty."));
        }
        if (trailer != null) {
            Line top = lines.getFirst();
            lines.removeIf(line ->
                    line.number() > top.number() && trailer.holds(line.cells().getFirst(), (int) line.filled()));
        }
        int usualWidth = usualWidth(lines).getKey();
        int likeliest = header(lines, usualWidth);
        int header = start.hasHeader() ? Math.max(likeliest, 0) : likeliest;
        int first = header >= 0 ? header + 1 : firstRow(lines, usualWidth);
        List<Line> rows = lines.subList(first, Math.min(lines.size(), first + SourceTable.HEAD_ROWS));
        List<String> names = header >= 0 ? lines.get(header).cells() : List.of();
        int width = usedWidth(names, rows, header >= 0 ? names.size() : usualWidth);
        Limits.requireFewColumns(source, width);
        List<String> kept = header >= 0 ? names.subList(0, width) : names;
        List<List<String>> sample = rows.stream()
                .filter(row -> row.cells().size() >= width)
                .map(row -> row.cells().subList(0, width))
                .filter(row -> !row.equals(kept))
                .toList();
        long firstLine = lines.get(header >= 0 ? header : first).number();
        DecimalMark mark = start.decimalMark(sample, separator);
        return new LineTable(
                source,
                new CsvSyntax(separator, hasPaddedQuotes(text, separator), firstLine, kept, width, mark, trailer),
                sample.stream().limit(start.sampleRows()).toList(),
                mark);
    }

    /** The separator under which most lines have one width. */
    private static char separator(String text) {
        char best = ',';
        long bestCount = 0;
        for (char separator : SEPARATORS) {
            if (text.indexOf(separator) >= 0) {
                long count =
                        usualWidth(lines(text, separator, LINES_ABOVE_DATA)).getValue();
                if (count > bestCount) {
                    best = separator;
                    bestCount = count;
                }
            }
        }
        return best;
    }

    static boolean hasPaddedQuotes(String text, char separator) {
        return text.indexOf('"') >= 0
                && Stream.of(separator + " \"", "\" " + separator, "\" \n", "\" \r", "  \n", "  \r")
                        .anyMatch(text::contains);
    }

    /** The commonest width above 1, and how many lines have it. */
    private static Map.Entry<Integer, Long> usualWidth(List<Line> lines) {
        Map<Integer, Long> counts = new TreeMap<>(Comparator.reverseOrder());
        lines.stream()
                .map(line -> line.cells().size())
                .filter(width -> width > 1)
                .forEach(width -> counts.merge(width, 1L, Long::sum));
        return counts.entrySet().stream().max(Map.Entry.comparingByValue()).orElse(Map.entry(1, 0L));
    }

    /** The first lines that are not blank. */
    private static List<Line> lines(String text, char separator, int most) {
        List<Line> lines = new ArrayList<>();
        Iterator<CsvRecord> records = CsvSyntax.parser(separator, hasPaddedQuotes(text, separator))
                .ofCsvRecord(new StringReader(text))
                .iterator();
        try {
            while (lines.size() < most && records.hasNext()) {
                CsvRecord found = records.next();
                List<String> cells =
                        found.getFields().stream().map(Cells::strip).toList();
                if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
                    lines.add(new Line(found.getStartingLineNumber(), cells));
                }
            }
        } catch (CsvParseException e) {
            // Either this is the wrong separator, or the full read will name the line.
            return lines;
        }
        return lines;
    }

    /** Of the lines of words above the data, the one with the most different names; -1 if there is none. */
    private static int header(List<Line> lines, int width) {
        int best = -1;
        long bestScore = 0;
        int rowsInARun = 0;
        for (int i = 0; i < Math.min(lines.size(), LINES_ABOVE_DATA) && rowsInARun < (best < 0 ? 5 : 1); i++) {
            Line line = lines.get(i);
            if (2 * line.filled() <= width) {
                continue;
            }
            if (line.couldBeHeader() || (best < 0 && rowsInARun == 0 && namesRowsBelow(lines, i, width))) {
                rowsInARun = 0;
                long names = line.cells().stream()
                        .filter(cell -> !cell.isEmpty())
                        .distinct()
                        .count();
                // An unnamed first column is an index, so it must not lose to a row of words below it.
                long score = names
                        + (line.cells().getFirst().isEmpty() ? 1 : 0)
                        + (line.cells().size() == width ? width : 0);
                if (score > bestScore) {
                    best = i;
                    bestScore = score;
                }
            } else if (line.cells().size() >= width) {
                rowsInARun++;
            }
        }
        return best;
    }

    /**
     * Whether a line with numbers in it, such as ports, names the columns: its cells differ, none of its words comes again
     * in its column, and one stands above numbers or is a label's name.
     */
    private static boolean namesRowsBelow(List<Line> lines, int index, int width) {
        List<String> names = lines.get(index).cells();
        List<Line> below = lines.stream()
                .skip(index + 1L)
                .filter(line -> line.cells().size() == width && !line.cells().equals(names))
                .toList();
        if (names.size() != width || below.isEmpty() || new HashSet<>(names).size() < width) {
            return false;
        }
        boolean named = false;
        for (int column = 0; column < width; column++) {
            int at = column;
            String name = names.get(at);
            if (!Numbers.isNumber(name) && !Numbers.isMissing(name)) {
                List<String> cells =
                        below.stream().map(line -> line.cells().get(at)).toList();
                if (cells.contains(name)) {
                    return false;
                }
                named = named
                        || LABEL_NAME.matcher(name).matches()
                        || 2 * cells.stream().filter(Numbers::isNumber).count() > cells.size();
            }
        }
        return named;
    }

    /** Without a header, only what cannot be a damaged row counts as a title. */
    private static int firstRow(List<Line> lines, int width) {
        return IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).hasNumber() && lines.get(i).filled() > Math.min(2, width / 2))
                .findFirst()
                .orElse(0);
    }

    /** Leaves out the nameless, empty columns that a separator at the end of each line makes. */
    private static int usedWidth(List<String> names, List<Line> rows, int width) {
        int used = width;
        while (used > 1 && (names.isEmpty() || names.get(used - 1).isEmpty())) {
            int last = used - 1;
            if (rows.stream()
                    .anyMatch(row ->
                            row.cells().size() > last && !row.cells().get(last).isEmpty())) {
                break;
            }
            used--;
        }
        return used;
    }
}

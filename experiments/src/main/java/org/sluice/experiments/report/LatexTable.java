package org.sluice.experiments.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sluice.experiments.table.SummaryTable;

/**
 * A table as floats that fit a page of LaTeX's {@code article}. Text wraps, columns that do not fit go into a further
 * band below, and rows that do not fit into a further float. The packages that do this are not used, so that a paper
 * needs none.
 */
final class LatexTable {
    // In points. The page is the smallest of article's three sizes, less a margin.
    private static final double PAGE_WIDTH = 343;
    private static final double PAGE_HEIGHT = 530;
    private static final double WIDTH_IN_TWO_COLUMNS = 215;
    private static final double MOST_FOR_NUMBERS = 200;
    private static final double WIDEST_HEADING = 64;
    private static final double GAP = 8;
    private static final double LINE = 10;
    private static final double CAPTION_LINE = 15;
    private static final double BOLD_STRETCH = 1.16;
    private static final int LETTERS_IN_A_CAPTION_LINE = 36;

    /** TeX gives up after 50 floats without a finished page, so well before that it is made to place them. */
    private static final String MAKE_ROOM = "\\ifnum\\deadcycles>30 \\clearpage\\fi\n";

    private static final Pattern NOT_IN_A_LABEL = Pattern.compile("[^A-Za-z0-9./-]");

    private final SummaryTable table;
    private final String title;
    private final String label;
    private final List<Column> texts = new ArrayList<>();
    private final List<Column> numbers = new ArrayList<>();

    /** The heading and each cell are lines of LaTeX. {@code width} includes the gap to the next column. */
    private record Column(String alignment, double width, List<String> heading, List<List<String>> cells) {}

    /** {@code folder} tells apart the tables of several datasets: it is empty, or a name and a slash. */
    LatexTable(SummaryTable table, String folder) {
        this.table = table;
        title = folder.replace("/", ": ") + table.title();
        label = "tab:"
                + NOT_IN_A_LABEL
                        .matcher(folder + table.name())
                        .replaceAll(
                                found -> "+" + Integer.toHexString(found.group().codePointAt(0)));
        IntStream.range(table.textColumns(), table.header().size())
                .filter(column -> !table.emphasis().isBound(column))
                .forEach(column -> numbers.add(numberColumn(column)));
        addTextColumns(PAGE_WIDTH - Math.min(width(numbers), MOST_FOR_NUMBERS));
    }

    String text() {
        String caption = title + ". " + table.caption() + table.emphasis().legend();
        List<String> floats =
                floats(CAPTION_LINE * (2 + Math.ceil(caption.length() / (double) LETTERS_IN_A_CAPTION_LINE)));
        String environment = width(texts) + width(numbers) > WIDTH_IN_TWO_COLUMNS ? "table*" : "table";
        StringBuilder text = new StringBuilder();
        for (int part = 0; part < floats.size(); part++) {
            text.append(MAKE_ROOM)
                    .append("\\begin{" + environment + "}[tp]\n\\centering\n")
                    .append(
                            part == 0
                                    ? "\\caption[{" + LatexText.paragraph(title) + "}]{" + LatexText.paragraph(caption)
                                            + "}\n\\label{" + label + "}\n"
                                    : "\\tablename~\\ref{" + label + "}, continued\\par\n")
                    .append("\\fontsize{8}{10}\\selectfont\\setlength{\\tabcolsep}{4pt}\n")
                    .append(floats.get(part))
                    .append("\\end{" + environment + "}\n");
        }
        return text.toString();
    }

    /** The content of each float. A band starts a new one rather than be cut, unless it is the first. */
    private List<String> floats(double captionHeight) {
        List<String> floats = new ArrayList<>();
        StringBuilder content = new StringBuilder();
        double room = PAGE_HEIGHT - captionHeight;
        for (List<Column> band : bands()) {
            List<String> heading = lines(band.stream().map(Column::heading).toList(), true);
            List<String> body = IntStream.range(0, table.rows().size())
                    .mapToObj(row -> lines(
                            band.stream().map(column -> column.cells().get(row)).toList(), false))
                    .flatMap(List::stream)
                    .toList();
            double overhead = LINE * (heading.size() + 1);
            for (int from = 0; from < body.size(); ) {
                if (!content.isEmpty() && overhead + LINE * (body.size() - from) > room) {
                    floats.add(content.toString());
                    content.setLength(0);
                    room = PAGE_HEIGHT - CAPTION_LINE;
                }
                int to = Math.min(body.size(), from + Math.max(1, (int) ((room - overhead) / LINE)));
                content.append(tabular(band, heading, body.subList(from, to)));
                room -= overhead + LINE * (to - from);
                from = to;
            }
        }
        floats.add(content.toString());
        return floats;
    }

    /** Each band repeats the text columns, which say what a row is. */
    private List<List<Column>> bands() {
        List<List<Column>> bands = new ArrayList<>();
        List<Column> band = new ArrayList<>(texts);
        for (Column column : numbers) {
            if (band.size() > texts.size() && width(band) + column.width() > PAGE_WIDTH) {
                bands.add(band);
                band = new ArrayList<>(texts);
            }
            band.add(column);
        }
        bands.add(band);
        return bands;
    }

    private static String tabular(List<Column> band, List<String> heading, List<String> body) {
        return "\\vspace{6pt}\n\\begin{tabular}{"
                + band.stream().map(Column::alignment).collect(Collectors.joining())
                + "}\n\\hline\n" + String.join("", heading) + "\\hline\n" + String.join("", body)
                + "\\hline\n\\end{tabular}\\par\n";
    }

    /** One row, as many lines high as its highest cell. */
    private static List<String> lines(List<List<String>> cells, boolean fromBelow) {
        int height = cells.stream().mapToInt(List::size).max().orElse(0);
        return IntStream.range(0, height)
                .mapToObj(line -> cells.stream()
                        .map(cell -> {
                            int own = fromBelow ? line - (height - cell.size()) : line;
                            return own >= 0 && own < cell.size() ? cell.get(own) : "";
                        })
                        .collect(Collectors.joining(" & ", "", " \\\\\n")))
                .toList();
    }

    private Column numberColumn(int column) {
        String heading = LatexText.printable(table.header().get(column));
        double longestWord = Arrays.stream(heading.split(" ", -1))
                .mapToDouble(LatexText::width)
                .max()
                .orElse(0);
        double width = Math.min(WIDEST_HEADING, Math.max(longestWord, LatexText.width(heading) / 2));
        List<List<String>> cells = new ArrayList<>();
        for (int row = 0; row < table.rows().size(); row++) {
            String number = table.rows().get(row).get(column);
            String spread = table.emphasis().plusMinus(row, column);
            boolean best = table.emphasis().isBest(row, column);
            String shown = number.isEmpty() ? "--" : number.replace("-", "$-$");
            cells.add(List.of(
                    (best ? "\\textbf{" + shown + "}" : shown) + (spread.isEmpty() ? "" : "\\,$\\pm$\\," + spread)));
            width = Math.max(
                    width,
                    LatexText.width(number.replace('-', '+')) * (best ? BOLD_STRETCH : 1)
                            + (spread.isEmpty() ? 0 : LatexText.width(" ±" + spread)));
        }
        return new Column("r", width + GAP, wrapped(heading, width), cells);
    }

    /** Narrow columns keep their width, and the others share what is left of {@code room}. */
    private void addTextColumns(double room) {
        List<List<String>> columns = IntStream.range(0, table.textColumns())
                .mapToObj(column -> IntStream.rangeClosed(0, table.rows().size())
                        .mapToObj(row -> LatexText.printable(
                                (row == 0 ? table.header() : table.rows().get(row - 1)).get(column)))
                        .toList())
                .toList();
        List<Double> widths = columns.stream()
                .map(cells -> GAP
                        + Collections.max(cells.stream().map(LatexText::width).toList()))
                .toList();
        double widest = room;
        while (total(widths, widest) > room) {
            widest--;
        }
        for (int column = 0; column < columns.size(); column++) {
            boolean fits = widths.get(column) <= widest;
            double width = fits ? widths.get(column) : widest;
            List<List<String>> cells = columns.get(column).stream()
                    .map(cell -> wrapped(cell, fits ? width : width - GAP))
                    .toList();
            texts.add(new Column("l", width, cells.getFirst(), cells.subList(1, cells.size())));
        }
    }

    private static double total(List<Double> widths, double widest) {
        return widths.stream().mapToDouble(width -> Math.min(width, widest)).sum();
    }

    private static List<String> wrapped(String printable, double width) {
        return LatexText.wrapped(printable, width).stream()
                .map(LatexText::escaped)
                .toList();
    }

    private static double width(List<Column> columns) {
        return columns.stream().mapToDouble(Column::width).sum();
    }
}

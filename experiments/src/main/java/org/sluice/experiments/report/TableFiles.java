package org.sluice.experiments.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.translate.CharSequenceTranslator;
import org.apache.commons.text.translate.LookupTranslator;
import org.sluice.experiments.table.Csv;
import org.sluice.experiments.table.SummaryTable;

/** A table as CSV, Markdown and LaTeX. In each, users' text stays text. */
final class TableFiles {
    /** {@code text} takes the table and its section's folder. */
    record Format(String ending, BiFunction<SummaryTable, String, String> text) {}

    static final Format CSV = new Format(
            ".csv",
            (table, folder) -> Csv.text(table.header(), table.rows().stream().map(List::<Object>copyOf)));
    static final Format LATEX = new Format(".tex", (table, folder) -> new LatexTable(table, folder).text());
    static final List<Format> FORMATS = List.of(CSV, new Format(".md", (table, folder) -> markdown(table)), LATEX);

    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final CharSequenceTranslator MARKDOWN =
            escaper("\\`*_[]|~$", Map.of("<", "&lt;", ">", "&gt;", "&", "&amp;"));

    private TableFiles() {}

    static String markdown(SummaryTable table) {
        Function<String, String> escaped = text -> MARKDOWN.translate(oneLine(text));
        Function<List<String>, String> line =
                row -> row.stream().map(escaped).collect(Collectors.joining(" | ", "| ", " |\n"));
        return "**" + escaped.apply(table.title()) + ".** " + escaped.apply(table.caption()) + "\n\n"
                + line.apply(table.header()) + "|" + " --- |".repeat(table.textColumns())
                + " ---: |".repeat(table.header().size() - table.textColumns()) + "\n"
                + table.rows().stream().map(line).collect(Collectors.joining());
    }

    static String oneLine(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }

    static CharSequenceTranslator escaper(String afterBackslash, Map<String, String> others) {
        Map<String, String> replacements = new HashMap<>(others);
        afterBackslash
                .chars()
                .mapToObj(Character::toString)
                .forEach(special -> replacements.put(special, "\\" + special));
        return new LookupTranslator(Map.copyOf(replacements));
    }
}

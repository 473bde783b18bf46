package org.sluice.experiments.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A table in aligned plain text. */
final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final int textColumns;

    /** The first {@code textColumns} are aligned left, and the numbers after them right. */
    TextTable(int textColumns, List<String> header) {
        this.textColumns = textColumns;
        add(header);
    }

    /** A dash where the number is undefined. */
    static String number(double value, int places) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%,." + places + "f", value);
    }

    /** Users' text must not steer the terminal. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    void add(List<String> row) {
        rows.add(row.stream().map(TextTable::printable).toList());
    }

    @Override
    public String toString() {
        int[] widths = IntStream.range(0, rows.getFirst().size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                                .mapToObj(column -> column < textColumns
                                        ? StringUtils.rightPad(row.get(column), widths[column])
                                        : StringUtils.leftPad(row.get(column), widths[column]))
                                .collect(Collectors.joining("  "))
                                .stripTrailing()
                        + System.lineSeparator())
                .collect(Collectors.joining());
    }
}

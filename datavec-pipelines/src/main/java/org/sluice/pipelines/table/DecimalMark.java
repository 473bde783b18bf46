package org.sluice.pipelines.table;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a file writes before a number's fraction. */
public enum DecimalMark {
    POINT,
    COMMA,
    /** Neither or both were seen, so 1,234 and 1.234 could each be either number. As an option: find out from the file. */
    UNKNOWN;

    private static final Pattern FRACTION =
            Pattern.compile("[-+\u2212]?[\\d., \\u00a0\\u202f]*[.,]\\d+([eE][-+]?\\d+| [KMGT])?");
    private static final Pattern THOUSANDS = Pattern.compile("[-+\u2212]?[1-9]\\d{0,2}[.,]\\d{3}");
    /** Four groups could be an address. */
    private static final Pattern MILLIONS = Pattern.compile("[-+\u2212]?[1-9]\\d{0,2}([.,])\\d{3}\\1\\d{3}");

    private static final Pattern WHOLE = Pattern.compile("[-+\u2212]?\\d+");

    /** The mark that the rows show. A fraction outweighs a number like 5.864.176, which spreadsheets make of fractions. */
    static DecimalMark of(List<List<String>> rows, char separator) {
        boolean point = hasFraction(rows, '.');
        boolean comma = hasFraction(rows, ',');
        if (!point && !comma) {
            point = any(rows, ',', MILLIONS);
            comma = any(rows, '.', MILLIONS);
        }
        if (point != comma) {
            return point ? POINT : COMMA;
        }
        return !point && !any(rows, ',', THOUSANDS) && suggestsPoint(rows, separator) ? POINT : UNKNOWN;
    }

    /** Whether the one mark in the cell could as well divide thousands as start a fraction. */
    static boolean isAmbiguous(String cell) {
        return THOUSANDS.matcher(cell).matches();
    }

    private static boolean hasFraction(List<List<String>> rows, char mark) {
        char other = mark == '.' ? ',' : '.';
        for (List<String> row : rows) {
            for (String cell : row) {
                int at = cell.indexOf(mark);
                if (at > cell.lastIndexOf(other)
                        && at == cell.lastIndexOf(mark)
                        && FRACTION.matcher(cell).matches()
                        && !isAmbiguous(cell)
                        && Numbers.isNumber(cell)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean any(List<List<String>> rows, char mark, Pattern number) {
        return rows.stream()
                .flatMap(List::stream)
                .anyMatch(
                        cell -> cell.indexOf(mark) >= 0 && number.matcher(cell).matches());
    }

    /**
     * Where points divide thousands, cells are not separated by commas, and a column with 73.041 has no 73041. Such a
     * column mostly has an 840 too, which a file with semicolons is not asked to show.
     */
    private static boolean suggestsPoint(List<List<String>> rows, char separator) {
        if (separator == ',') {
            return true;
        }
        List<List<String>> wholeBesidePoints = IntStream.range(
                        0, rows.isEmpty() ? 0 : rows.getFirst().size())
                .mapToObj(column -> rows.stream().map(row -> row.get(column)).toList())
                .filter(cells -> cells.stream().anyMatch(cell -> cell.indexOf('.') >= 0 && isAmbiguous(cell)))
                .map(cells -> cells.stream().filter(WHOLE.asMatchPredicate()).toList())
                .toList();
        return wholeBesidePoints.stream()
                        .flatMap(List::stream)
                        .anyMatch(cell -> Math.abs(Numbers.valueOf(cell, POINT)) >= 1000)
                || (separator != ';'
                        && !wholeBesidePoints.isEmpty()
                        && wholeBesidePoints.stream().allMatch(List::isEmpty));
    }
}

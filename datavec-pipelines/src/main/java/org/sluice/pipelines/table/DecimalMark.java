package org.sluice.pipelines.table;

import java.util.List;
import java.util.regex.Pattern;

/** What a file writes before a number's fraction, as far as its first rows show. */
public enum DecimalMark {
    POINT,
    COMMA,
    /** Neither or both were seen, so 1,234 could be either number. */
    UNKNOWN;

    private static final Pattern WITH_COMMA =
            Pattern.compile("[-+]?[\\d. \\u00a0\\u202f]*,\\d+([eE][-+]?\\d+)?|\\d{1,3}(\\.\\d{3}){2}");
    private static final Pattern WITH_POINT =
            Pattern.compile("[-+]?[\\d, \\u00a0\\u202f]*\\.\\d+([eE][-+]?\\d+)?|\\d{1,3}(,\\d{3}){2}");
    private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

    static DecimalMark of(List<List<String>> rows) {
        boolean comma = proves(rows, ',', '.', WITH_COMMA);
        boolean point = proves(rows, '.', ',', WITH_POINT);
        if (comma == point) {
            return UNKNOWN;
        }
        return comma ? COMMA : POINT;
    }

    /** Whether the one mark in the cell could as well divide thousands as start a fraction. */
    static boolean isAmbiguous(String cell) {
        return THOUSANDS.matcher(cell).matches();
    }

    private static boolean proves(List<List<String>> rows, char mark, char other, Pattern number) {
        for (List<String> row : rows) {
            for (String cell : row) {
                if ((cell.indexOf(mark) >= 0 || cell.indexOf(other) != cell.lastIndexOf(other))
                        && number.matcher(cell).matches()
                        && !isAmbiguous(cell)) {
                    return true;
                }
            }
        }
        return false;
    }
}

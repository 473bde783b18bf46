package org.sluice.pipelines.table;

/** Padding and quoting of cell text. */
public final class Cells {
    private static final int LONGEST_SHOWN = 60;

    private Cells() {}

    /** A byte-order mark counts, since joined files leave them in the middle. */
    static boolean isPadding(char c) {
        return c <= ' ' || (c > '~' && (c == '\uFEFF' || Character.isSpaceChar(c)));
    }

    public static String strip(String cell) {
        int from = 0;
        int to = cell.length();
        while (from < to && isPadding(cell.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(cell.charAt(to - 1))) {
            to--;
        }
        return cell.substring(from, to);
    }

    /** The cell in quotes, short and free of control characters, for a message. */
    public static String shown(String cell) {
        return "'" + printable(cell.length() > LONGEST_SHOWN ? cell.substring(0, LONGEST_SHOWN) + "..." : cell) + "'";
    }

    public static String printable(String text) {
        return text.replaceAll("\\p{Cc}", "?");
    }
}

package org.sluice.pipelines.columns;

import java.util.regex.Pattern;

/** What the usual words in a label column mean. */
public final class LabelWords {
    /** The {@link #benignRank} of a label that does not sound benign. */
    public static final int NOT_BENIGN = 3;

    private static final Pattern BENIGN = Pattern.compile("(benign|normal|legit|legitimate)(traffic)?");
    private static final Pattern NO_ATTACK =
            Pattern.compile("none|background|clean|harmless|no[nt]?(attack|malicious|anomaly|threat)");
    private static final Pattern DASHES = Pattern.compile("\\p{Pd}+");
    private static final Pattern NO = Pattern.compile("(?i)0([.,]0+)?|false|no");
    private static final Pattern ANY_ATTACK = Pattern.compile(
            "attack(s|er)?|victim|malicious|malware|anomal(y|ous)|abnormal|intrusion|suspicious|threat|bad|unknown");
    private static final Pattern MISSING = Pattern.compile("(?i)|-?nan|na|#?n/a|<na>|null|nil|\\?|\\\\N|\\(empty\\)");

    private LabelWords() {}

    /**
     * 0 for {@code benign}, 1 for {@code Benign_Final}, 2 for {@code none} or a dash. A class is taken as the benign one
     * only if no other has its rank or a lower one.
     */
    public static int benignRank(String label) {
        ColumnName text = ColumnName.of(label);
        if (text.is(BENIGN)) {
            return 0;
        }
        if (!text.words().isEmpty() && BENIGN.matcher(text.words().getFirst()).matches()) {
            return 1;
        }
        return text.is(NO_ATTACK) || DASHES.matcher(label).matches() ? 2 : NOT_BENIGN;
    }

    /** {@code none} and a dash, which also stand for a missing number, name the benign class here. */
    public static boolean isMissing(String label) {
        return MISSING.matcher(label).matches();
    }

    /** Whether a cell of a label column or of an attack flag says that there was no attack. */
    public static boolean saysNoAttack(String cell) {
        return benignRank(cell) < NOT_BENIGN || NO.matcher(cell).matches();
    }

    /** Whether the label only stands in for an attack's type, as {@code none} or a dash does. */
    public static boolean isPlaceholder(String label) {
        return label.equalsIgnoreCase("none") || DASHES.matcher(label).matches();
    }

    /** The same for a verdict, where a dash says nothing. */
    public static boolean isBenignVerdict(String cell) {
        return saysNoAttack(cell) && !DASHES.matcher(cell).matches();
    }

    static boolean soundsBenign(String label) {
        return benignRank(label) <= 1;
    }

    /** Whether the cell says that there was an attack, but not which. */
    static boolean saysAnyAttack(String cell) {
        return ColumnName.of(cell).is(ANY_ATTACK);
    }
}

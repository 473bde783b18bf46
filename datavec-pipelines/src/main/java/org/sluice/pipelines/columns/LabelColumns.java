package org.sluice.pipelines.columns;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sluice.core.InputException;
import org.sluice.pipelines.table.Cells;

/** Finds the label of a table that has no profile, or says why it cannot. */
public final class LabelColumns {
    private static final Pattern NAMES = Pattern.compile(
            "labels?|class|classlabel|target|attack(cat|category|type|name|label|class)?|is(attack|malicious|anomaly)|malicious|anomaly");

    /** Words that only labels have in their names. */
    private static final Pattern LABEL_WORD = Pattern.compile(
            "labels?|attacks?|malicious|malware|anomaly|intrusion|benign|threat|subcategory|subcat|subclass|tactic|technique");

    private static final Pattern OTHER_NAMES = Pattern.compile("sub(category|cat|class|label)|groundtruth");

    /** Names that features have too. */
    private static final Pattern WEAK_NAMES =
            Pattern.compile("(traffic)?(category|type)|subcategory|family|outcome|verdict|y");

    private static final Pattern WEAK_WORD = Pattern.compile("class|target|family|category");
    private static final Pattern TYPES = Pattern.compile("type|cat|category|name|detailed|family");
    private static final Pattern DETAIL = Pattern.compile("sub.*|id|code|description|desc|tool|technique");
    private static final Pattern PROTOCOL = Pattern.compile("(?i)tcp|udp|icmp");

    private final List<String> columns;
    private final Function<String, List<String>> sample;

    /** {@code sample} gives a column's first cells. */
    public LabelColumns(List<String> columns, Function<String, List<String>> sample) {
        this.columns = columns;
        this.sample = sample;
    }

    /** Whether the name alone shows a label, or something derived from one. */
    static boolean isLabel(ColumnName name) {
        return name.is(NAMES) || name.is(OTHER_NAMES) || (name.has(LABEL_WORD) && !name.isMeasurement());
    }

    static boolean hintsAtLabel(ColumnName name) {
        return name.has(LABEL_WORD) || ((name.is(WEAK_NAMES) || name.has(WEAK_WORD)) && !name.isMeasurement());
    }

    static boolean namesProtocols(List<String> cells) {
        return ColumnValues.of(cells).mostWords(PROTOCOL.asMatchPredicate());
    }

    /** Of several label columns, the one with the attack types. */
    public String find(String file, boolean knownLayout) {
        List<String> candidates = candidates();
        candidates = prefer(candidates, column -> !isFlag(column));
        candidates = prefer(candidates, column -> !isVerdict(column) || !showsAttacks(column));
        candidates = prefer(
                candidates,
                column -> isFlag(column)
                        || ColumnValues.of(sample.apply(column)).numbers().isEmpty());
        candidates = prefer(candidates, column -> !ColumnName.of(column).has(DETAIL));
        if (candidates.stream().noneMatch(this::showsAttacks)) {
            // The first rows are all benign, so only the names can tell.
            candidates = prefer(candidates, column -> ColumnName.of(column).has(TYPES));
        }
        // Without rows nothing tells the candidates apart, and the read will name the real fault.
        if (!candidates.isEmpty()
                && (candidates.size() == 1
                        || sample.apply(candidates.getFirst()).isEmpty()
                        || sayTheSame(candidates))) {
            return candidates.getFirst();
        }
        List<String> listed =
                candidates.isEmpty() ? columns.subList(Math.max(0, columns.size() - 10), columns.size()) : candidates;
        String message = "Cannot tell which column of " + file + " is the label"
                + (candidates.isEmpty() ? " (its last columns are " : " (it could be ")
                + listed.stream().map(Cells::shown).collect(Collectors.joining(", ")) + "). Name it with --label"
                + (candidates.isEmpty()
                        ? ", or pass --label-from-file-name if each file holds one class. Only the model autoencoder learns without labels."
                        : ".");
        throw candidates.isEmpty() ? new NoLabelException(message, knownLayout) : new InputException(message);
    }

    /** Another label column that only says whether a row is an attack. */
    public Optional<String> verdictBeside(String label) {
        return named().stream()
                .filter(column -> !column.equals(label) && isVerdict(column))
                .findFirst();
    }

    private List<String> named() {
        return columns.stream()
                .filter(column -> ColumnName.of(column).is(NAMES))
                .toList();
    }

    private List<String> candidates() {
        List<String> named = named();
        if (!named.isEmpty()) {
            return named.stream().allMatch(this::isVerdict)
                    ? columns.stream()
                            .filter(column -> named.contains(column) || namesTheAttacksOf(named.getFirst(), column))
                            .toList()
                    : named;
        }
        List<String> texts = columns.stream()
                .filter(this::isText)
                .filter(column -> ColumnRules.beforeReading(column, sample.apply(column), columns)
                        .filter(reason -> !reason.equals(ColumnRules.LABEL))
                        .isEmpty())
                .toList();
        List<String> telling = texts.stream()
                .filter(column -> hintsAtLabel(ColumnName.of(column))
                        || sample.apply(column).stream().anyMatch(LabelWords::soundsBenign))
                .toList();
        String last = columns.isEmpty() ? "" : columns.getLast();
        return telling.isEmpty()
                        && (texts.equals(List.of(last)) || ColumnName.of(last).is(WEAK_NAMES))
                ? List.of(last)
                : prefer(telling, column -> !namesProtocols(sample.apply(column)));
    }

    /** Whether the column says "no attack" in the same rows as the verdict. If none does, it must stand beside it. */
    private boolean namesTheAttacksOf(String verdict, String column) {
        ColumnName name = ColumnName.of(column);
        List<String> cells = sample.apply(column);
        if (name.isMeasurement() || !ColumnValues.of(cells).numbers().isEmpty() || namesProtocols(cells)) {
            return false;
        }
        List<String> verdicts = sample.apply(verdict);
        boolean anyBenign = verdicts.stream().anyMatch(LabelWords::saysNoAttack);
        boolean plausible = hintsAtLabel(name)
                ? anyBenign || isLabel(name) || Math.abs(columns.indexOf(column) - columns.indexOf(verdict)) == 1
                : showsAttacks(column) && cells.stream().anyMatch(LabelWords::soundsBenign);
        // The benign rows may go by any one name, provided that there are attack rows to differ from them.
        String ofBenign = IntStream.range(0, Math.min(cells.size(), verdicts.size()))
                .filter(row -> LabelWords.saysNoAttack(verdicts.get(row)))
                .mapToObj(cells::get)
                .findFirst()
                .filter(any -> showsAttacks(verdict))
                .orElse("");
        return plausible
                && cells.size() == verdicts.size()
                && isFew(
                        IntStream.range(0, cells.size())
                                .filter(row -> (namesNoAttack(cells.get(row))
                                                || cells.get(row).equals(ofBenign))
                                        != LabelWords.saysNoAttack(verdicts.get(row)))
                                .count(),
                        cells.size());
    }

    /** Whether so many of the rows may be slips in labelling: one in fifty, and one from ten rows on. */
    static boolean isFew(long odd, int rows) {
        return odd <= (rows + 40) / 50;
    }

    /** Whether the columns divide the rows into the same classes, so that the choice changes only their names. */
    private boolean sayTheSame(List<String> candidates) {
        List<List<String>> cells = candidates.stream().map(sample).toList();
        long combinations = IntStream.range(
                        0, cells.stream().mapToInt(List::size).min().orElse(0))
                .mapToObj(row -> cells.stream().map(column -> column.get(row)).toList())
                .distinct()
                .count();
        return (combinations > 1 || candidates.stream().allMatch(this::isFlag))
                && cells.stream().allMatch(column -> new HashSet<>(column).size() == combinations);
    }

    private boolean isText(String column) {
        return ColumnValues.of(sample.apply(column)).isText();
    }

    private boolean isFlag(String column) {
        ColumnValues values = ColumnValues.of(sample.apply(column));
        return values.isFlag()
                && values.zeros() + values.numbers().size() + values.words().size() > 0;
    }

    private boolean isVerdict(String column) {
        List<String> cells = sample.apply(column);
        return isFlag(column)
                || cells.stream().distinct().allMatch(cell -> namesNoAttack(cell) || LabelWords.saysAnyAttack(cell));
    }

    private boolean showsAttacks(String column) {
        return !sample.apply(column).stream().allMatch(LabelColumns::namesNoAttack);
    }

    private static boolean namesNoAttack(String cell) {
        return LabelWords.isMissing(cell) || LabelWords.saysNoAttack(cell);
    }

    private static List<String> prefer(List<String> candidates, Predicate<String> better) {
        List<String> left = candidates.stream().filter(better).toList();
        return left.isEmpty() ? candidates : left;
    }
}

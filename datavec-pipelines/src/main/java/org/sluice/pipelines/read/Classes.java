package org.sluice.pipelines.read;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.pipelines.columns.ColumnValues;
import org.sluice.pipelines.columns.LabelWords;
import org.sluice.pipelines.profile.Profile;
import org.sluice.pipelines.profile.Spelling;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.Limits;

/** Gives the many spellings of a label one class, at the level of detail that was asked for. */
final class Classes {
    static final String ATTACK = "attack";

    static final String BENIGN = "benign";
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

    /** Any dash, or what a wrong encoding makes of one. */
    private static final Pattern DASH = Pattern.compile(
            " ?([\\p{Pd}\u2212\\x96\\x97]|\u00e2\u20ac[\u201c\u201d]) ?| (\uFFFD+|\u00ef\u00bf\u00bd|\\?) ");

    private final ReadPlan plan;
    private final Profile profile;
    private final ReadChoices options;
    /** The training data's names, by key, which test files must share. */
    private final Map<String, String> earlierNames = new HashMap<>();

    private final Map<String, Integer> idOfKey = new HashMap<>();
    /** For each class, the rows of each way to write its name. */
    private final List<Map<String, Long>> spellings = new ArrayList<>();

    /** For each class, the labels that gave it, exactly as they were written. */
    private final List<Set<String>> written = new ArrayList<>();

    private final Map<String, String> nameOfText = new HashMap<>();
    private final Map<String, Integer> fineIdOfText = new HashMap<>();
    private final Set<String> renamed = new TreeSet<>();
    private final Set<String> withoutFamily = new TreeSet<>();

    /** The id of each class as labelled, by its key. */
    private final Map<String, Integer> fineClasses = new LinkedHashMap<>();

    Classes(ReadPlan plan, ReadChoices options, List<String> earlier) {
        this.plan = plan;
        profile = plan.profile();
        this.options = options;
        earlier.forEach(name -> earlierNames.put(key(name), name));
    }

    ClassGrouping level() {
        return options.classes();
    }

    boolean areJoined() {
        return level().joinsAllAttacks() || level().joinsFamilies();
    }

    /** For each of the batch's label codes, the id of its class; ids count up as classes appear. */
    int[] ids(Batch batch) {
        List<String> texts = batch.labelTexts.texts();
        long[] rows = rowsOfTexts(batch);
        int[] ids = new int[rows.length];
        for (int code = 0; code < ids.length; code++) {
            if (rows[code] > 0) {
                String text = texts.get(code);
                String name = nameOfText.computeIfAbsent(filledIn(text, batch), this::nameOf);
                ids[code] = idOfKey.computeIfAbsent(key(name), key -> spellings.size());
                if (ids[code] == spellings.size()) {
                    spellings.add(new TreeMap<>());
                    written.add(new HashSet<>());
                }
                written.get(ids[code]).add(text);
                spellings.get(ids[code]).merge(name, rows[code], Long::sum);
            }
            if (fineClasses.size() > Limits.CLASSES) {
                throw new InputException(
                        batch.layout.table().source().name() + ": the label column has more than the limit of "
                                + Limits.CLASSES + " classes. Name the right column with --label.");
            }
        }
        return ids;
    }

    /** A method of its own, so that Java need not compile all of {@link #ids} for the sake of this loop. */
    private static long[] rowsOfTexts(Batch batch) {
        long[] rows = new long[batch.labelTexts.texts().size()];
        for (int row = 0; row < batch.rows; row++) {
            rows[batch.labels[row]]++;
        }
        return rows;
    }

    /** As {@link #ids}, for the classes as labelled. Call it after that. */
    int[] fineIds(Batch batch) {
        return batch.labelTexts.texts().stream()
                .mapToInt(text -> fineIdOfText.getOrDefault(filledIn(text, batch), 0))
                .toArray();
    }

    /** By fine id. */
    List<String> fineNames() {
        String benign = benign();
        return fineClasses.keySet().stream()
                .map(key -> benign != null && key.equals(key(benign)) ? benign : key)
                .toList();
    }

    /** For each class that is not a group of others and was always written one way, that way, if it is not its name. */
    Map<String, String> soleSpellings() {
        List<String> names = names();
        Map<String, String> sole = new TreeMap<>();
        for (int id = 0; id < names.size(); id++) {
            String name = names.get(id);
            String text = written.get(id).iterator().next();
            if (written.get(id).size() == 1
                    && !text.equals(name)
                    && !plan.isMissingLabel(text)
                    && (!areJoined() || isBenign(name))) {
                sole.put(name, text);
            }
        }
        return sole;
    }

    /** By id: the training data's spelling, else the commonest that is not garbled. */
    List<String> names() {
        return spellings.stream()
                .map(ways -> Collections.max(
                                ways.entrySet(),
                                Comparator.comparing((Map.Entry<String, Long> way) ->
                                                way.getKey().indexOf('\uFFFD') < 0)
                                        .thenComparing(Map.Entry::getValue))
                        .getKey())
                .map(name -> earlierNames.getOrDefault(key(name), name))
                .toList();
    }

    long rows(int id) {
        return spellings.get(id).values().stream().mapToLong(rows -> rows).sum();
    }

    /** The benign class among the training data's {@link #names()}. */
    @Nullable
    String benign() {
        List<String> names = names();
        List<String> found = names.stream().filter(this::isBenign).toList();
        int best = found.stream().mapToInt(this::benignRank).min().orElse(0);
        List<String> likeliest =
                found.stream().filter(name -> benignRank(name) == best).toList();
        if (likeliest.size() == 1) {
            if (found.size() > 1 && areJoined()) {
                // The others were kept out of the attacks in case they were the benign class.
                throw new Replan(plan.withBenign(likeliest.getFirst()));
            }
            return likeliest.getFirst();
        }
        if (options.benign() != null) {
            throw InputException.unknown("benign class", options.benign(), new TreeSet<>(fineClasses.keySet()));
        }
        if (options.classes().joinsAllAttacks()) {
            throw new InputException("Benign against attack needs to know the benign class. Name it with --benign.");
        }
        if (names.size() == 2
                && ColumnValues.of(names).isFlag()
                && names.stream().anyMatch(LabelWords::saysNoAttack)) {
            return Collections.min(names, String.CASE_INSENSITIVE_ORDER);
        }
        return found.isEmpty() ? profile.benign() : null;
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!renamed.isEmpty()) {
            notes.add("Gave these classes the name that they have in the other files of their kind: "
                    + String.join(", ", renamed) + ".");
        }
        if (!withoutFamily.isEmpty()) {
            notes.add("The profile gives these classes no family, so each is its own: "
                    + String.join(", ", withoutFamily) + ".");
        }
        if (profile.placeholders().stream().anyMatch(label -> fineClasses.containsKey(key(label)))) {
            notes.add("Some rows carry the flow meter's placeholder in place of a class. Label them before training.");
        }
        if (names().stream().anyMatch(name -> key(name).indexOf('\uFFFD') >= 0)) {
            notes.add(
                    "Some labels are not valid UTF-8; those that differ only in such letters count as one. Save the file as UTF-8.");
        }
        return notes;
    }

    /** Equal for the spellings of one class. */
    static String key(String name) {
        return folded(DASH.matcher(name).replaceAll("-"));
    }

    /** What classes are sorted by. */
    static String folded(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    /** The parser lets a missing label pass only where the profile, or a verdict beside it, says what it means. */
    private String filledIn(String text, Batch batch) {
        return plan.isMissingLabel(text)
                ? Objects.requireNonNullElse(batch.layout.profile().emptyLabel(), BENIGN)
                : text;
    }

    private String nameOf(String text) {
        String fine = fineName(text);
        fineIdOfText.put(text, fineClasses.computeIfAbsent(key(fine), key -> fineClasses.size()));
        if (!Spelling.knownClass(fine).equals(Spelling.knownClass(tidy(text)))) {
            renamed.add(Cells.printable(tidy(text)) + " is " + fine);
        }
        if (isBenign(fine)) {
            return fine;
        }
        if (options.classes().joinsAllAttacks()) {
            return ATTACK;
        }
        if (!options.classes().joinsFamilies()) {
            return fine;
        }
        Optional<String> family = profile.familyOf(fine);
        if (family.isEmpty()) {
            withoutFamily.add(Cells.printable(fine));
        }
        return family.orElse(fine);
    }

    private boolean isBenign(String name) {
        if (plan.benign() == null) {
            return benignRank(name) < LabelWords.NOT_BENIGN;
        }
        return key(fineName(plan.benign())).equals(key(name)) || (options.benign() == null && benignRank(name) == 0);
    }

    private int benignRank(String name) {
        return name.equals(profile.benign()) ? 0 : LabelWords.benignRank(name);
    }

    private String fineName(String text) {
        return profile.className(text).orElseGet(() -> tidy(text));
    }

    /** Without doubled spaces, a final dot, or the fraction that a spreadsheet gives a whole number. */
    private static String tidy(String text) {
        String name = Words.plainWhole(SPACES.matcher(Cells.strip(text)).replaceAll(" "));
        return name.length() > 1 && name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
    }
}

package org.sluice.pipelines.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.columns.ColumnValues;
import org.sluice.pipelines.columns.LabelWords;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.Numbers;

/**
 * Compares later files' cells with what the training files held. It only counts: whether a mismatch
 * stops the work is up to its user.
 */
final class Drift {
    /** Fewer rows than this may all lack a value by chance. */
    private static final int ENOUGH_ROWS = 10;

    private static final int MOST_SHOWN = 3;

    private final Schema trained;
    private final List<Category> categories = new ArrayList<>();
    private final List<String> mismatches = new ArrayList<>();

    /** These count the current file. */
    private final long[] blank;

    private long rows;
    private @Nullable Layout file;
    private int fileNumber;

    Drift(Schema trained) {
        this.trained = trained;
        blank = new long[trained.features().size()];
        IntStream.range(0, blank.length)
                .filter(j -> trained.features().get(j).categorical())
                .forEach(j -> categories.add(new Category(j, trained.features().get(j))));
    }

    /** Takes batches in order, before anything else changes them. */
    void add(Batch batch) {
        if (file == null || batch.file != fileNumber) {
            endFile();
            file = batch.layout;
            fileNumber = batch.file;
        }
        rows += batch.rows;
        for (int feature = 0; feature < blank.length; feature++) {
            blank[feature] += batch.odd.missing(feature);
        }
        categories.forEach(category -> category.add(batch));
    }

    /** Judges the current file, all of which has been added. */
    void endFile() {
        mismatches.addAll(mismatchesSoFar());
        Arrays.fill(blank, 0);
        rows = 0;
        file = null;
        categories.forEach(Category::forgetFile);
    }

    /** What would be wrong with the current file if it ended here. */
    List<String> mismatchesSoFar() {
        List<String> found = new ArrayList<>();
        if (file == null) {
            return found;
        }
        String name = file.table().source().name();
        categories.forEach(category -> category.otherCoding().ifPresent(fault -> found.add(name + ": " + fault)));
        String empty = IntStream.range(0, blank.length)
                .filter(j -> rows >= ENOUGH_ROWS && blank[j] == rows)
                .mapToObj(j -> trained.features().get(j).name())
                .filter(feature -> Origin.isKnownComplete(trained, feature))
                .map(Cells::shown)
                .collect(Collectors.joining(", "));
        if (!empty.isEmpty()) {
            found.add(name + ": no row has a value for " + empty
                    + ", which every training row had. Fill the column in, or train a model without it.");
        }
        return found;
    }

    int categoriesWithUnseenValues() {
        return (int)
                categories.stream().filter(category -> category.unseenRows > 0).count();
    }

    /** Refuses the columns of ended files that are plainly not what they were in training. */
    void refuseMismatches() {
        if (!mismatches.isEmpty()) {
            throw new InputException(String.join(" ", mismatches));
        }
    }

    /** A sentence for each category with values that training never saw. */
    List<String> unseenValues() {
        return categories.stream()
                .filter(category -> category.unseenRows > 0)
                .map(category -> String.format(
                        Locale.ROOT,
                        "%,d %s a value of %s that training never saw, such as %s. Such rows are scored as usual.",
                        category.unseenRows,
                        category.unseenRows == 1 ? "row has" : "rows have",
                        Cells.shown(category.feature.name()),
                        shown(category.examples)))
                .toList();
    }

    private static String shown(Collection<String> values) {
        return values.stream().limit(MOST_SHOWN).map(Cells::shown).collect(Collectors.joining(", "));
    }

    private final class Category {
        private final int index;
        private final Feature feature;
        private final Set<String> known;
        private final boolean hadWords;
        private final boolean hadNumbers;
        private final Set<String> examples = new LinkedHashSet<>();
        private long unseenRows;

        /** These count the current file. */
        private long filled;

        private long otherwiseCoded;
        private String otherExample = "";

        Category(int index, Feature feature) {
            this.index = index;
            this.feature = feature;
            known = new HashSet<>(feature.levels());
            ColumnValues values = ColumnValues.of(feature.levels());
            hadWords = !values.words().isEmpty();
            // A few numbers among many names, as Argus writes protocols, are still a column of names.
            hadNumbers = 10 * values.numbers().size() > values.words().size();
        }

        void add(Batch batch) {
            int[] counts = batch.rowsOfLevels(index);
            for (int code = 0; code < counts.length; code++) {
                String text = batch.levels[index].texts().get(code);
                boolean unseen = !known.contains(text);
                blank[index] += LabelWords.isMissing(text) ? counts[code] : 0;
                if (counts[code] == 0 || Numbers.isMissing(text)) {
                    continue;
                }
                filled += counts[code];
                if (unseen) {
                    unseenRows += counts[code];
                    if (examples.size() < MOST_SHOWN) {
                        examples.add(text);
                    }
                    if (hadWords != hadNumbers && Numbers.isNumber(text) == hadWords) {
                        otherwiseCoded += counts[code];
                        otherExample = text;
                    }
                }
            }
        }

        Optional<String> otherCoding() {
            return otherwiseCoded <= 0.9 * filled
                    ? Optional.empty()
                    : Optional.of("column " + Cells.shown(feature.name()) + " holds " + (hadWords ? "numbers" : "words")
                            + " such as " + Cells.shown(otherExample) + ", but in training it held "
                            + (hadWords ? "words" : "numbers") + " such as " + shown(feature.levels())
                            + ". Write it as it was there.");
        }

        void forgetFile() {
            filled = 0;
            otherwiseCoded = 0;
        }
    }
}

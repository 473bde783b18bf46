package org.sluice.pipelines.read;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;
import org.sluice.core.data.Tag;
import org.sluice.pipelines.columns.ColumnKind;
import org.sluice.pipelines.columns.ColumnRules;
import org.sluice.pipelines.columns.ColumnValues;
import org.sluice.pipelines.columns.LabelWords;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.Limits;
import org.sluice.pipelines.table.Numbers;

/** Joins batches of labelled rows into one dataset. */
final class Assembly {
    private final ReadPlan plan;
    private final Classes classes;
    private final boolean merge;
    private final ColumnStore store;
    private final Timeline timeline;
    private final DistinctRows distinct = new DistinctRows();
    /** When rows are not merged, each one's number among the distinct rows. */
    private final IntStream.Builder distinctOfRow = IntStream.builder();

    private final LongStream.Builder groups = LongStream.builder();
    private final IntStream.Builder lines = IntStream.builder();
    private final int[] keptOfFile;
    private final InexactNumbers inexact;
    private final OddCells odd;

    /** Each kept row's class as it is labelled, where classes are joined and there are columns to judge by them. */
    private final IntStream.@Nullable Builder fineLabels;
    /** For each file that stops in mid-line, the place and class of that line. */
    private final Map<String, Integer> abruptEnds = new LinkedHashMap<>();

    Assembly(ReadPlan plan, Classes classes, boolean merge) {
        this.plan = plan;
        this.classes = classes;
        this.merge = merge;
        store = new ColumnStore(plan.inputs());
        timeline = new Timeline(plan.profile());
        keptOfFile = new int[plan.layouts().size()];
        inexact = new InexactNumbers(plan.inputs().size());
        odd = new OddCells(plan.inputs().size());
        fineLabels = classes.areJoined() && !plan.unvouched().isEmpty() ? IntStream.builder() : null;
    }

    DistinctRows distinct() {
        return distinct;
    }

    Timeline timeline() {
        return timeline;
    }

    OddCells odd() {
        return odd;
    }

    InexactNumbers inexact() {
        return inexact;
    }

    void add(Batch batch) {
        if (batch.rows == 0) {
            return;
        }
        if (store.rows() > Limits.ROWS - batch.rows) {
            throw new InputException(
                    "The files have more than the limit of " + Limits.ROWS + " rows. Use fewer of them.");
        }
        int[] ids = classes.ids(batch);
        int[] fineIds = classes.fineIds(batch);
        inexact.addAll(batch.inexact);
        odd.addAll(batch.odd);
        int[] datasetRows = new int[batch.rows];
        int[] chosen = new int[batch.rows];
        int kept = 0;
        distinct.prefetch(batch.hashes, batch.rows);
        for (int row = 0; row < batch.rows; row++) {
            int before = distinct.size();
            int number = distinct.add(batch.hashes[2 * row], batch.hashes[2 * row + 1], ids[batch.labels[row]]);
            datasetRows[row] = merge ? number : store.rows() + row;
            if (!merge) {
                distinctOfRow.add(number);
            }
            if (!merge || number == before) {
                chosen[kept++] = row;
                lines.add(batch.lineInFile(row));
                if (fineLabels != null) {
                    fineLabels.add(fineIds[batch.labels[row]]);
                }
                if (batch.groups != null) {
                    groups.add(batch.groups[row]);
                }
            }
        }
        store.add(batch, Arrays.copyOf(chosen, kept));
        store.overfull().ifPresent(feature -> refuseAsCategory(feature, batch));
        timeline.add(batch, datasetRows);
        keptOfFile[batch.file] += kept;
        if (batch.endsAbruptly
                && batch.layout.indexOf(Objects.requireNonNull(plan.label()))
                        == batch.layout.table().writtenWidth() - 1) {
            abruptEnds.put(batch.place(batch.lines + 1), ids[batch.labels[batch.rows - 1]]);
        }
    }

    /** Each class's rows, in the order of the dataset's classes. */
    Map<String, Long> classRows() {
        List<String> names = classes.names();
        Map<String, Long> rows = new TreeMap<>(Comparator.comparing(Classes::folded));
        IntStream.range(0, names.size()).forEach(id -> rows.put(names.get(id), classes.rows(id)));
        return Collections.unmodifiableMap(new LinkedHashMap<>(rows));
    }

    /** Ends the adding. {@code training} is given for test rows, which it marks where they occur in it. */
    Dataset finish(@Nullable Trained training) {
        distinct.findTwins();
        requireWholeLastLabels();
        List<String> sorted = List.copyOf(classRows().keySet());
        distinct.relabel(classes.names().stream().mapToInt(sorted::indexOf).toArray());
        int[] times = timeline.finish(store.rows());
        ColumnStore.Joined joined = store.join();
        Schema schema = training == null
                ? new Schema(
                        joined.features(),
                        sorted,
                        classes.benign(),
                        Origin.of(plan, classes, withGaps(joined.features())))
                : training.schema().withFeatures(joined.features()).withClasses(namedAsIn(training, sorted));
        Dataset data;
        if (merge) {
            data = Dataset.of(schema, joined.columns(), distinct.labels())
                    .withTag(Tag.COPIES, distinct.copies())
                    .withTag(Tag.TWIN, distinct.twins());
        } else {
            int[] numbers = distinctOfRow.build().toArray();
            data = Dataset.of(
                    schema,
                    joined.columns(),
                    Arrays.stream(numbers).map(distinct::label).toArray());
            DistinctRows trained = training == null ? null : training.rows();
            if (trained != null) {
                data = data.withTag(
                        Tag.IN_TRAINING,
                        Arrays.stream(numbers)
                                .map(row -> trained.hasFeaturesOf(distinct, row) ? 1 : 0)
                                .toArray());
            }
        }
        data = data.withTag(Tag.FILE, fileOfEachRow())
                .withTag(Tag.LINE, lines.build().toArray());
        data = times == null ? data : data.withTag(Tag.TIME, times);
        return plan.group() == null
                ? data
                : data.withTag(Tag.GROUP, DenseRanks.of(groups.build().toArray()));
    }

    /** The finished rows with their classes as labelled. Call it once. */
    Dataset withFineClasses(Dataset data) {
        return fineLabels == null
                ? data
                : data.withLabels(classes.fineNames(), fineLabels.build().toArray());
    }

    /** Training files without labels could not say what test files call their benign rows. */
    private List<String> namedAsIn(Trained training, List<String> names) {
        String trained = training.schema().benign();
        String own = training.namesBenign() && trained != null ? classes.benign() : null;
        if (own != null && names.contains(own) && !own.equals(trained) && names.contains(trained)) {
            throw new InputException("The test files' benign class is " + Cells.shown(own)
                    + ", and another of their classes has the name of the benign class in training. Rename that one.");
        }
        return names.stream().map(name -> name.equals(own) ? trained : name).toList();
    }

    private List<String> withGaps(List<Feature> features) {
        return IntStream.range(0, features.size())
                .filter(j -> odd.missing(j) > 0
                        || features.get(j).levels().stream()
                                .anyMatch(level -> Numbers.isMissing(level) || LabelWords.isMissing(level)))
                .mapToObj(j -> features.get(j).name())
                .toList();
    }

    private void refuseAsCategory(int feature, Batch batch) {
        String name = plan.inputs().get(feature).name();
        if (plan.unvouched().contains(name)) {
            throw new Replan(
                    ColumnValues.of(store.levels(feature)).isNumbersWithStrayWords()
                            ? plan.withKind(name, ColumnKind.NUMBER)
                            : plan.without(Map.of(name, ColumnRules.FREE_TEXT)));
        }
        throw new InputException(batch.layout.table().source().name() + ": column " + Cells.shown(name)
                + " has more than the limit of " + Limits.CATEGORY_VALUES
                + " different values, so it is no category. Leave it out with --drop.");
    }

    /** A file cut off inside its last label has rows of the right width, and would add a class. */
    private void requireWholeLastLabels() {
        List<String> names = classes.names().stream().map(Classes::key).toList();
        abruptEnds.forEach((place, id) -> {
            String name = names.get(id);
            boolean known = plan.profile().className(name).isPresent() || Numbers.isNumber(name);
            if (classes.rows(id) == 1
                    && !known
                    && names.stream().anyMatch(other -> other.length() > name.length() && other.startsWith(name))) {
                throw new InputException(place + ": the file seems cut off inside the label "
                        + Cells.shown(classes.names().get(id))
                        + ". Copy it again or, if the label is whole, end the line with a line break.");
            }
        });
    }

    private int[] fileOfEachRow() {
        int[] files = new int[store.rows()];
        int at = 0;
        for (int file = 0; file < keptOfFile.length; file++) {
            Arrays.fill(files, at, at + keptOfFile[file], file);
            at += keptOfFile[file];
        }
        return files;
    }
}

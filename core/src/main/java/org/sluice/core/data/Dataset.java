package org.sluice.core.data;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Parallel;

/**
 * Float columns with labels, optional weights and {@link Tag}s. Selecting rows makes a view that shares the columns.
 * Arrays go in and come out without copies: never change one.
 *
 * <p>Rows marked {@link #heldOut()} keep the mark through every view and transform, and nothing can be fitted on them.
 */
public final class Dataset {
    private final Schema schema;
    private final float[][] columns;
    private final int @Nullable [] view;
    private final RowFacts facts;
    private volatile boolean knownFinite;

    private Dataset(Schema schema, float[][] columns, int @Nullable [] view, RowFacts facts) {
        if (columns.length != schema.features().size()) {
            throw new IllegalArgumentException(
                    columns.length + " columns for " + schema.features().size() + " features");
        }
        if (view == null) {
            Arrays.stream(columns).forEach(column -> facts.requireLength(column.length));
        }
        this.schema = schema;
        this.columns = columns;
        this.view = view;
        this.facts = facts;
    }

    /**
     * {@return labelled rows on these arrays}
     * @param schema the features and classes
     * @param columns the values, as {@code columns[feature][row]}
     * @param labels for each row, an index into the schema's classes
     */
    public static Dataset of(Schema schema, float[][] columns, int[] labels) {
        return new Dataset(schema, columns, null, RowFacts.of(labels.length, labels));
    }

    /**
     * {@return rows to predict}
     * @param schema the features
     * @param columns the values, as {@code columns[feature][row]}
     * @param rows the number of rows
     */
    public static Dataset unlabelled(Schema schema, float[][] columns, int rows) {
        return new Dataset(schema, columns, null, RowFacts.of(rows, null));
    }

    /** {@return what the columns and labels mean} */
    public Schema schema() {
        return schema;
    }

    /** {@return the features, in the order of the columns} */
    public List<Feature> features() {
        return schema.features();
    }

    /** {@return the name that each label stands for} */
    public List<String> classes() {
        return schema.classes();
    }

    /** {@return the number of rows} */
    public int rows() {
        return facts.rows();
    }

    /** {@return the number of features} */
    public int width() {
        return columns.length;
    }

    /**
     * {@return one cell: a number, or a category's code}
     * @param row the row's index, from 0
     * @param feature the feature's index, from 0
     */
    public float value(int row, int feature) {
        return columns[feature][view == null ? row : view[row]];
    }

    /**
     * {@return one feature's values: free on {@link #dense()} data, a fresh copy on a view}
     * @param feature the feature's index, from 0
     */
    public float[] column(int feature) {
        float[] all = columns[feature];
        return view == null ? all : RowFacts.gather(all, view);
    }

    /** {@return every {@link #column(int)}} */
    public float[][] columns() {
        return view == null ? columns : Parallel.map(width(), this::column).toArray(float[][]::new);
    }

    /**
     * {@return a copy of some rows' values, one row after another}
     * @param from the first row
     * @param to the row after the last
     */
    public float[] rowMajor(int from, int to) {
        int width = width();
        float[] values = new float[Math.multiplyExact(to - from, width)];
        // Blocks keep the strided writes inside the cache.
        for (int start = from; start < to; start += 128) {
            int end = Math.min(to, start + 128);
            for (int feature = 0; feature < width; feature++) {
                float[] column = columns[feature];
                for (int row = start; row < end; row++) {
                    values[(row - from) * width + feature] = column[view == null ? row : view[row]];
                }
            }
        }
        return values;
    }

    /** {@return whether the rows have {@link #labels()}} */
    public boolean isLabelled() {
        return facts.labels() != null;
    }

    /** {@return each row's index into {@link #classes()}} Unlabelled rows are refused. */
    public int[] labels() {
        return Objects.requireNonNull(facts.labels(), "These rows have no labels");
    }

    /** {@return whether the rows have weights of their own} */
    public boolean isWeighted() {
        return facts.weights() != null;
    }

    /** {@return each row's weight; all 1 unless {@link #isWeighted()}} */
    public float[] weights() {
        float[] weights = facts.weights();
        if (weights == null) {
            weights = new float[rows()];
            Arrays.fill(weights, 1f);
        }
        return weights;
    }

    /**
     * {@return each row's value of a tag, or null if the rows do not carry it}
     * @param tag the tag
     */
    public int @Nullable [] tag(Tag tag) {
        return facts.tags().get(tag);
    }

    /** {@return how many flows each row stands for} */
    public int[] copies() {
        return Objects.requireNonNullElseGet(
                tag(Tag.COPIES), () -> IntStream.range(0, rows()).map(row -> 1).toArray());
    }

    /** {@return the number of rows in each class} */
    public int[] classCounts() {
        int[] counts = new int[classes().size()];
        for (int label : labels()) {
            counts[label]++;
        }
        return counts;
    }

    /** {@return the number of rows of each class that has any, by name} */
    public Map<String, Integer> classSizes() {
        int[] counts = classCounts();
        Map<String, Integer> sizes = new TreeMap<>();
        IntStream.range(0, counts.length)
                .filter(label -> counts[label] > 0)
                .forEach(label -> sizes.put(classes().get(label), counts[label]));
        return sizes;
    }

    /** {@return each class's rows, ascending} */
    public int[][] rowsByClass() {
        return Indices.byKey(labels(), classes().size());
    }

    /**
     * {@return a view of some rows, in the given order}
     * @param rows their indices; repeats are allowed
     */
    public Dataset select(int[] rows) {
        return new Dataset(schema, columns, view == null ? rows : RowFacts.gather(view, rows), facts.select(rows));
    }

    /**
     * {@return a view of the rows that pass a test}
     * @param row tests a row's index
     */
    public Dataset where(IntPredicate row) {
        return select(Indices.where(rows(), row));
    }

    /** The rows of the benign class, or with {@code benign} false, those of all other classes. */
    private Dataset beingBenign(boolean benign) {
        int label = schema().benignLabel();
        int[] labels = labels();
        return where(row -> (labels[row] == label) == benign);
    }

    /**
     * The rows of the benign class.
     *
     * @return none if there is no such class
     */
    public Dataset benignRows() {
        return beingBenign(true);
    }

    /**
     * The rows of all classes but the benign one.
     *
     * @return all rows if there is no benign class
     */
    public Dataset attackRows() {
        return beingBenign(false);
    }

    /**
     * {@return a view of consecutive rows}
     * @param from the first row
     * @param to the row after the last
     */
    public Dataset slice(int from, int to) {
        return from == 0 && to == rows() ? this : select(Indices.range(from, to));
    }

    /** {@return the same rows with columns of their own} */
    public Dataset dense() {
        return view == null ? this : new Dataset(schema, columns(), null, facts);
    }

    /**
     * {@return the same rows with other features: a transform's output}
     * @param features the new features
     * @param values their values, as {@code values[feature][row]}
     */
    public Dataset withColumns(List<Feature> features, float[][] values) {
        return new Dataset(schema.withFeatures(features), values, null, facts);
    }

    /**
     * {@return the same rows with other labels}
     * @param classes the name that each new label stands for
     * @param labels for each row, an index into those
     */
    public Dataset withLabels(List<String> classes, int[] labels) {
        return new Dataset(schema.withClasses(classes), columns, view, facts.withLabels(labels));
    }

    /**
     * {@return a view of some features, in the given order}
     * @param chosen their indices
     */
    public Dataset selectFeatures(int[] chosen) {
        return new Dataset(
                schema.withFeatures(
                        Arrays.stream(chosen).mapToObj(features()::get).toList()),
                Arrays.stream(chosen).mapToObj(feature -> columns[feature]).toArray(float[][]::new),
                view,
                facts);
    }

    /**
     * {@return the same values and labels, under other names}
     * @param other a schema of as many features
     */
    public Dataset withSchema(Schema other) {
        return new Dataset(other, columns, view, facts);
    }

    /**
     * {@return the same rows, with one more entry in their {@link Schema#origin()}}
     * @param key the entry's name
     * @param value its text
     */
    public Dataset withOrigin(String key, String value) {
        Map<String, String> origin = new TreeMap<>(schema.origin());
        origin.put(key, value);
        return withSchema(new Schema(features(), classes(), schema.benign(), origin));
    }

    /**
     * {@return the same rows, weighted}
     * @param weights one for each row
     */
    public Dataset withWeights(float[] weights) {
        return new Dataset(schema, columns, view, facts.withWeights(weights));
    }

    /**
     * {@return the same rows, carrying a tag}
     * @param tag the tag to add or replace
     * @param values one for each row
     */
    public Dataset withTag(Tag tag, int[] values) {
        return new Dataset(schema, columns, view, facts.withTag(tag, values));
    }

    /** {@return the same rows, marked as test or validation rows} The mark cannot be removed. */
    public Dataset heldOut() {
        return new Dataset(schema, columns, view, facts.markedHeldOut());
    }

    /** {@return whether these are test or validation rows, which every fit refuses} */
    public boolean isHeldOut() {
        return facts.heldOut();
    }

    /** Every fit starts with this call. */
    public void requireTrainable() {
        if (isHeldOut()) {
            throw new IllegalArgumentException("These rows are held out for testing: nothing may be fitted on them.");
        }
        if (rows() == 0 || !isLabelled()) {
            throw new InputException("There are no labelled rows to train on.");
        }
    }

    /** Refuses missing and infinite values, which only a preparation may see. The columns are scanned once. */
    public void requireFinite() {
        if (knownFinite) {
            return;
        }
        Parallel.forEach(width(), feature -> {
            for (float value : column(feature)) {
                if (!Float.isFinite(value)) {
                    throw new InputException(
                            "Feature '" + features().get(feature).name() + "' holds " + value
                                    + ". Pass the rows through a preparation first.");
                }
            }
        });
        knownFinite = true;
    }
}

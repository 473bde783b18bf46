package org.sluice.pipelines.transform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.datavec.api.transform.ColumnType;
import org.datavec.api.transform.metadata.CategoricalMetaData;
import org.datavec.api.transform.metadata.ColumnMetaData;
import org.datavec.api.writable.BooleanWritable;
import org.datavec.api.writable.DoubleWritable;
import org.datavec.api.writable.FloatWritable;
import org.datavec.api.writable.IntWritable;
import org.datavec.api.writable.LongWritable;
import org.datavec.api.writable.NullWritable;
import org.datavec.api.writable.Text;
import org.datavec.api.writable.Writable;
import org.sluice.core.Decimals;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.Names;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Indices;
import org.sluice.pipelines.profile.Spelling;
import org.sluice.pipelines.table.Cells;

/** Runs an {@link OwnProcess} on the columns that its schema names, in parallel chunks. The other columns pass through. */
public final class OwnSteps {
    private static final int CHUNK = 2048;

    private final OwnProcess process;
    /** The columns that it reads, with the categories of the training rows. */
    private final List<Feature> inputs;
    /** Readers drop letter case, so a category gets the spelling that the process has for it. */
    private final Map<String, String> spellings = new HashMap<>();

    private final int[] outputs;

    OwnSteps(OwnProcess process, List<Feature> inputs) {
        this.process = process;
        this.inputs = List.copyOf(inputs);
        process.words().forEach(word -> spellings.putIfAbsent(word.toLowerCase(Locale.ROOT), word));
        Set<String> unread = process.inputs().stream()
                .map(ColumnMetaData::getName)
                .filter(name -> find(inputs, name) < 0)
                .collect(Collectors.toSet());
        outputs = Indices.where(
                process.outputs().size(),
                j -> !unread.contains(process.outputs().get(j).getName()));
    }

    /** Matches the process's schema to the features of raw training rows. It may list other columns, if no step reads them. */
    public static OwnSteps fit(OwnProcess process, Dataset train) {
        train.requireTrainable();
        String label = Spelling.column(train.schema().origin().getOrDefault("label", "label"));
        Set<String> read = process.words();
        List<Feature> inputs = new ArrayList<>();
        for (ColumnMetaData column : process.inputs()) {
            String name = column.getName();
            int found = find(train.features(), name);
            boolean isLabel = Spelling.column(name).equals(label);
            if (found >= 0) {
                requireKind(column, train.features().get(found));
                inputs.add(seen(train, found));
            } else if (isLabel && read.contains(name)) {
                throw new InputException("The transform reads the label, " + Cells.shown(name)
                        + ", which would give the answer away. Remove that step.");
            } else if (!isLabel
                    && (read.contains(name)
                            || process.outputs().stream()
                                    .anyMatch(output -> output.getName().equals(name)))) {
                throw new InputException("In the transform's schema: "
                        + Names.unknown("feature", name, train.schema().featureNames())
                        + " If Sluice left that column out, --keep brings it back.");
            }
        }
        return new OwnSteps(process, inputs);
    }

    OwnProcess process() {
        return process;
    }

    List<Feature> inputs() {
        return inputs;
    }

    /** The columns that it makes or changes. */
    Set<String> outputNames() {
        return Arrays.stream(outputs)
                .mapToObj(j -> process.outputs().get(j).getName())
                .collect(Collectors.toSet());
    }

    public Dataset apply(Dataset raw) {
        List<IntFunction<Writable>> cells =
                process.inputs().stream().map(column -> cells(raw, column)).toList();
        List<Output> made = Arrays.stream(outputs)
                .mapToObj(j -> new Output(process.outputs().get(j), raw.rows()))
                .toList();
        Parallel.forRanges(raw.rows(), CHUNK, (from, to) -> {
            for (int row = from; row < to; row++) {
                List<Writable> record = new ArrayList<>(cells.size());
                for (IntFunction<Writable> column : cells) {
                    record.add(column.apply(row));
                }
                List<Writable> result = process.apply(record);
                for (int j = 0; j < outputs.length; j++) {
                    made.get(j).set(row, result.get(outputs[j]));
                }
            }
        });
        int[] passing = Indices.where(
                raw.width(),
                j -> inputs.stream()
                        .noneMatch(input ->
                                input.name().equals(raw.features().get(j).name())));
        Set<String> names = outputNames();
        return Column.mapAll(raw, passing.length + made.size(), j -> {
            if (j >= passing.length) {
                return List.of(made.get(j - passing.length).column());
            }
            Feature feature = raw.features().get(passing[j]);
            if (names.contains(feature.name())) {
                throw new InputException("The transform makes a column " + Cells.shown(feature.name())
                        + ", which the data has too. Rename it, or add that column to its schema.");
            }
            return List.of(new Column(feature, raw.column(passing[j])));
        });
    }

    private IntFunction<Writable> cells(Dataset raw, ColumnMetaData column) {
        int input = find(inputs, column.getName());
        if (input < 0) {
            return row -> NullWritable.INSTANCE;
        }
        int j = raw.schema().featureNames().indexOf(inputs.get(input).name());
        if (j < 0) {
            throw new InputException("The rows lack a feature that the model needs: "
                    + inputs.get(input).name() + ".");
        }
        if (raw.features().get(j).categorical()) {
            List<Writable> levels = raw.features().get(j).levels().stream()
                    .map(level -> written(level, column))
                    .toList();
            return row -> raw.value(row, j) >= 0 ? levels.get((int) raw.value(row, j)) : NullWritable.INSTANCE;
        }
        return row -> written(raw.value(row, j), column);
    }

    private Writable written(String level, ColumnMetaData column) {
        if (column.getColumnType() == ColumnType.Boolean) {
            Boolean value = BooleanUtils.toBooleanObject(level);
            return value == null ? NullWritable.INSTANCE : new BooleanWritable(value);
        } else if (Spelling.hasCaseSensitiveValues(column.getName())) {
            return new Text(level);
        }
        List<String> states = column instanceof CategoricalMetaData category ? category.getStateNames() : List.of();
        return new Text(states.stream()
                .filter(level::equalsIgnoreCase)
                .findFirst()
                .orElse(spellings.getOrDefault(level, level)));
    }

    private static Writable written(float value, ColumnMetaData column) {
        ColumnType type = column.getColumnType();
        if (type == ColumnType.Double || type == ColumnType.Float) {
            // Through its text, so that a condition on 0.1 holds for the float that stands for 0.1.
            return type == ColumnType.Float
                    ? new FloatWritable(value)
                    : new DoubleWritable(value == (int) value ? value : Double.parseDouble(Float.toString(value)));
        } else if (!Float.isFinite(value)) {
            return NullWritable.INSTANCE;
        } else if (isText(column)) {
            return type == ColumnType.Boolean ? new BooleanWritable(value != 0) : new Text(Decimals.plain(value));
        } else if (value != Math.rint(value) || Math.abs(value) >= (type == ColumnType.Integer ? 0x1p31 : 0x1p63)) {
            throw new InputException("The transform's schema has " + Cells.shown(column.getName()) + " as " + type
                    + ", but it holds " + value + ". Declare it as Double.");
        }
        return type == ColumnType.Integer ? new IntWritable((int) value) : new LongWritable((long) value);
    }

    private static boolean isText(ColumnMetaData column) {
        return EnumSet.of(ColumnType.String, ColumnType.Categorical, ColumnType.Boolean)
                .contains(column.getColumnType());
    }

    private static void requireKind(ColumnMetaData column, Feature feature) {
        if (feature.categorical() && !isText(column)) {
            throw new InputException("The transform's schema has " + Cells.shown(column.getName())
                    + " as a number, but it holds words. Declare it as String or Categorical.");
        }
    }

    /** A feature with the categories that these rows have, and no others. */
    private static Feature seen(Dataset train, int column) {
        Feature feature = train.features().get(column);
        Dataset alone = train.withColumns(List.of(feature), new float[][] {train.column(column)});
        return CategoryTransform.fit(alone, Integer.MAX_VALUE, Monitor.SILENT).input(feature.name());
    }

    private static int find(List<Feature> features, String name) {
        List<String> names = features.stream().map(Feature::name).toList();
        return names.contains(name)
                ? names.indexOf(name)
                : names.stream().map(Spelling::column).toList().indexOf(Spelling.column(name));
    }

    /** One column of results. Threads fill rows of their own. */
    private static final class Output {
        private final ColumnMetaData declared;
        private final float[] values;
        private final String[] texts;
        private final Map<String, String> shared = new ConcurrentHashMap<>();

        Output(ColumnMetaData declared, int rows) {
            this.declared = declared;
            values = new float[rows];
            texts = new String[isText(declared) ? rows : 0];
        }

        void set(int row, Writable cell) {
            if (texts.length > 0) {
                texts[row] = cell instanceof NullWritable ? "" : shared.computeIfAbsent(cell.toString(), text -> text);
            } else {
                values[row] = cell instanceof NullWritable
                        ? Float.NaN
                        : cell instanceof Text ? NumberUtils.toFloat(cell.toString(), Float.NaN) : cell.toFloat();
            }
        }

        Column column() {
            if (!isText(declared)) {
                return new Column(Feature.number(declared.getName()), values);
            }
            List<String> levels = Stream.concat(Stream.of(""), shared.keySet().stream())
                    .distinct()
                    .sorted()
                    .toList();
            for (int row = 0; row < values.length; row++) {
                values[row] = Collections.binarySearch(levels, texts[row]);
            }
            return new Column(new Feature(declared.getName(), levels), values);
        }
    }
}

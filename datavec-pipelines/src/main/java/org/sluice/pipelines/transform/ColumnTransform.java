package org.sluice.pipelines.transform;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.datavec.api.transform.Transform;
import org.datavec.api.transform.metadata.CategoricalMetaData;
import org.datavec.api.transform.metadata.ColumnMetaData;
import org.datavec.api.transform.metadata.FloatMetaData;
import org.datavec.api.transform.schema.Schema;
import org.datavec.api.writable.FloatWritable;
import org.datavec.api.writable.Text;
import org.datavec.api.writable.Writable;
import org.jspecify.annotations.Nullable;
import org.nd4j.shade.jackson.annotation.JsonIgnore;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;

/**
 * A DataVec transform that is defined on whole columns. A record is treated as columns of one row, so both ways run the
 * same code. Subclasses' names and fields are part of the model file's format.
 */
public abstract class ColumnTransform implements Transform {
    /** A process sets this when it is built or read from JSON, but not after Java serialization, which Spark uses. */
    @JsonIgnore
    private @Nullable Schema inputSchema;

    ColumnTransform() {}

    /** What the column becomes: itself, if this transform does not concern it. Its values are not changed. */
    abstract List<Column> apply(Column column);

    /** Its fields by the names that they have in DataVec's JSON. */
    abstract Map<String, Object> fields();

    /** The same rows, transformed. */
    public Dataset apply(Dataset rows) {
        return Column.mapAll(
                rows, rows.width(), j -> apply(new Column(rows.features().get(j), rows.column(j))));
    }

    static Schema schemaOf(List<Feature> features) {
        Schema.Builder schema = new Schema.Builder();
        features.forEach(feature -> schema.addColumn(
                feature.categorical()
                        ? new CategoricalMetaData(feature.name(), feature.levels())
                        : new FloatMetaData(feature.name(), null, null, true, true)));
        return schema.build();
    }

    static Feature featureOf(ColumnMetaData column) {
        return new Feature(
                column.getName(),
                column instanceof CategoricalMetaData category ? category.getStateNames() : List.of());
    }

    static <T> Map<String, T> only(Map<String, T> byColumn, Collection<String> columns) {
        Map<String, T> kept = new LinkedHashMap<>(byColumn);
        kept.keySet().retainAll(new HashSet<>(columns));
        return kept;
    }

    @Override
    public Schema transform(Schema input) {
        return schemaOf(input.getColumnMetaData().stream()
                .flatMap(column -> apply(new Column(featureOf(column), new float[0])).stream())
                .map(Column::feature)
                .toList());
    }

    /** A category is its text, going in and coming out. */
    @Override
    public List<Writable> map(List<Writable> cells) {
        List<ColumnMetaData> inputs = getInputSchema().getColumnMetaData();
        if (cells.size() != inputs.size()) {
            throw new IllegalArgumentException(cells.size() + " values for " + inputs.size() + " columns");
        }
        List<Writable> mapped = new ArrayList<>();
        for (int j = 0; j < cells.size(); j++) {
            String name = inputs.get(j).getName();
            Column column = inputs.get(j) instanceof CategoricalMetaData
                    ? new Column(new Feature(name, List.of(cells.get(j).toString())), new float[] {0})
                    : new Column(Feature.number(name), new float[] {cells.get(j).toFloat()});
            for (Column result : apply(column)) {
                float value = result.values()[0];
                mapped.add(
                        result.feature().categorical()
                                ? new Text(result.feature().levels().get((int) value))
                                : new FloatWritable(value));
            }
        }
        return mapped;
    }

    @Override
    public List<List<Writable>> mapSequence(List<List<Writable>> sequence) {
        return sequence.stream().map(cells -> map(cells)).toList();
    }

    @Override
    public Object map(Object cells) {
        return map(((List<?>) cells).stream().map(Writable.class::cast).toList());
    }

    @Override
    public Object mapSequence(Object sequence) {
        return ((List<?>) sequence).stream().map(cells -> map(cells)).toList();
    }

    @Override
    public void setInputSchema(Schema schema) {
        inputSchema = schema;
    }

    @Override
    public Schema getInputSchema() {
        return Objects.requireNonNull(inputSchema, "This transform is in no TransformProcess yet");
    }

    @Override
    public String[] columnNames() {
        return getInputSchema().getColumnNames().toArray(String[]::new);
    }

    @Override
    public String columnName() {
        return columnNames()[0];
    }

    @Override
    public String[] outputColumnNames() {
        return transform(getInputSchema()).getColumnNames().toArray(String[]::new);
    }

    @Override
    public String outputColumnName() {
        return outputColumnNames()[0];
    }
}

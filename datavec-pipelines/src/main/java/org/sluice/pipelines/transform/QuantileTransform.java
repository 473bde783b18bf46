package org.sluice.pipelines.transform;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.nd4j.shade.jackson.annotation.JsonCreator;
import org.nd4j.shade.jackson.annotation.JsonProperty;
import org.sluice.core.InputException;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;

/**
 * Maps each number to its rank in the training rows, from 0 to 1, as scikit-learn's QuantileTransformer does without
 * subsampling. Two quantiles give min-max scaling.
 */
public final class QuantileTransform extends ColumnTransform {
    private final Map<String, Quantiles> quantiles;

    @JsonCreator
    QuantileTransform(@JsonProperty("quantiles") Map<String, Quantiles> quantiles) {
        this.quantiles = quantiles;
    }

    /**
     * {@return the transform for these rows' quantiles}
     * @param train training rows, whose numbers must be finite
     * @param count the number of quantiles of each column, at least 2
     */
    public static QuantileTransform fit(Dataset train, int count) {
        train.requireTrainable();
        train.requireFinite();
        if (count < 2) {
            throw new InputException("Scaling needs at least 2 quantiles, not " + count + ".");
        }
        int[] numbers = train.schema().numberColumns();
        List<Quantiles> found = Parallel.map(numbers.length, i -> Quantiles.of(train.column(numbers[i]), count));
        Map<String, Quantiles> quantiles = new LinkedHashMap<>();
        for (int i = 0; i < numbers.length; i++) {
            quantiles.put(train.features().get(numbers[i]).name(), found.get(i));
        }
        return new QuantileTransform(quantiles);
    }

    /** {@return a transform that scales no column} */
    public static QuantileTransform none() {
        return new QuantileTransform(Map.of());
    }

    /**
     * {@return this transform for some of its columns}
     * @param columns the names of the columns to keep it for
     */
    public QuantileTransform only(Collection<String> columns) {
        return new QuantileTransform(only(quantiles, columns));
    }

    @Override
    Map<String, Object> fields() {
        Map<String, Object> byColumn = new LinkedHashMap<>();
        quantiles.forEach((column, own) -> byColumn.put(column, own.fields()));
        return Map.of("quantiles", byColumn);
    }

    @Override
    List<Column> apply(Column column) {
        Quantiles own = quantiles.get(column.name());
        return List.of(own == null ? column : new Column(column.feature(), own.scale(column.values())));
    }
}

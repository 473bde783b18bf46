package org.sluice.pipelines.transform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.datavec.api.transform.DataAction;
import org.datavec.api.transform.TransformProcess;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Indices;
import org.sluice.core.prepare.Transformer;

/** A DataVec {@link TransformProcess} that runs a column at a time. */
public final class ProcessTransformer implements Transformer {
    private final List<Feature> inputs;
    private final List<ColumnTransform> steps;
    private final TransformProcess process;

    /**
     * Chains fitted steps.
     *
     * @param inputs the raw columns that it takes
     * @param steps in order; they become this process's own, so give them to no other
     */
    public ProcessTransformer(List<Feature> inputs, List<ColumnTransform> steps) {
        this.inputs = List.copyOf(inputs);
        this.steps = List.copyOf(steps);
        process = new TransformProcess(
                ColumnTransform.schemaOf(inputs),
                steps.stream().map(DataAction::new).toList());
    }

    /**
     * {@return the steps, for DataVec's own executors} Its records hold {@link #inputs()} in order, categories as text.
     */
    public TransformProcess process() {
        return process;
    }

    @Override
    public List<Feature> inputs() {
        return inputs;
    }

    @Override
    public Dataset apply(Dataset raw) {
        int[] sources = sources(raw.features());
        return Column.mapAll(raw, sources.length, j -> {
            List<Column> columns = List.of(new Column(raw.features().get(sources[j]), raw.column(sources[j])));
            for (ColumnTransform step : steps) {
                columns = applied(step, columns);
            }
            return columns;
        });
    }

    @Override
    public String toJson() {
        return ProcessWriter.json(inputs, steps);
    }

    /** Without streams, which would take longer than the step itself on one row. */
    private static List<Column> applied(ColumnTransform step, List<Column> columns) {
        if (columns.size() == 1) {
            return step.apply(columns.getFirst());
        }
        List<Column> results = new ArrayList<>();
        columns.forEach(column -> results.addAll(step.apply(column)));
        return results;
    }

    private int[] sources(List<Feature> given) {
        Map<String, Integer> byName = HashMap.newHashMap(given.size());
        for (int j = 0; j < given.size(); j++) {
            byName.put(given.get(j).name(), j);
        }
        int[] sources = new int[inputs.size()];
        Arrays.setAll(sources, j -> byName.getOrDefault(inputs.get(j).name(), -1));
        int[] missing = Indices.where(sources.length, j -> sources[j] < 0);
        if (missing.length > 0) {
            throw new InputException("The rows lack features that the model needs: "
                    + Arrays.stream(missing).mapToObj(j -> inputs.get(j).name()).collect(Collectors.joining(", "))
                    + ".");
        }
        for (int j = 0; j < sources.length; j++) {
            Feature input = inputs.get(j);
            if (input.categorical() != given.get(sources[j]).categorical()) {
                throw new InputException("Feature '" + input.name() + "' must be "
                        + (input.categorical() ? "a category" : "a number") + ", as it was in training.");
            }
        }
        return sources;
    }
}

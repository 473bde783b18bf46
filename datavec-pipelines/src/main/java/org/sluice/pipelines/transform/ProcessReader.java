package org.sluice.pipelines.transform;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.data.Feature;
import org.sluice.core.prepare.Transformer;
import org.sluice.pipelines.table.Cells;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Reads a saved {@link ProcessTransformer}. DataVec's own reader builds whatever classes the JSON names, which is unsafe
 * for a model from elsewhere, so this one builds Sluice's three transforms itself, and checks the classes of a user's own.
 */
public final class ProcessReader implements Transformer.Reader {
    public ProcessReader() {}

    @Override
    public Transformer fromJson(String json) {
        try {
            JsonNode saved = Json.MAPPER.readTree(json);
            if (!saved.has(OwnStepsTransformer.OWN)) {
                return fitted(saved);
            }
            return new OwnStepsTransformer(
                    new OwnSteps(
                            new OwnProcess(saved.required(OwnStepsTransformer.OWN)),
                            List.of(Json.MAPPER.treeToValue(
                                    saved.required(OwnStepsTransformer.OWN_INPUTS), Feature[].class))),
                    fitted(saved.required(OwnStepsTransformer.FITTED)));
        } catch (JacksonException | IllegalArgumentException | IllegalStateException e) {
            throw new InputException("its preparation is damaged, or from a newer Sluice (" + e.getMessage() + ").", e);
        }
    }

    private static ProcessTransformer fitted(JsonNode process) {
        List<Feature> inputs = process.required("initialSchema")
                .required("columns")
                .valueStream()
                .map(column -> new Feature(column.required("name").asString(), texts(column.path("stateNames"))))
                .toList();
        List<ColumnTransform> steps = process.required("actionList")
                .valueStream()
                .map(action -> step(action.required("transform"), inputs))
                .toList();
        if (steps.size() != steps.stream().map(Object::getClass).distinct().count()
                || inputs.size()
                        != inputs.stream().map(Feature::name).distinct().count()) {
            throw new IllegalArgumentException("a step or column is repeated");
        }
        return new ProcessTransformer(inputs, steps);
    }

    private static ColumnTransform step(JsonNode fields, List<Feature> inputs) {
        String type = fields.required("@class").asString();
        if (type.equals(FillTransform.class.getName())) {
            return new FillTransform(
                    fields.required("missing").floatValue(),
                    byColumn(fields.required("ranges"), ProcessReader::floats),
                    byColumn(fields.path("standIns"), JsonNode::floatValue));
        }
        if (type.equals(QuantileTransform.class.getName())) {
            return new QuantileTransform(byColumn(
                    fields.required("quantiles"),
                    column -> new Quantiles(
                            floats(column.required("values")),
                            column.required("ranks")
                                    .valueStream()
                                    .mapToInt(JsonNode::intValue)
                                    .toArray())));
        }
        if (type.equals(CategoryTransform.class.getName())) {
            Map<String, List<String>> levels = byColumn(fields.required("levels"), ProcessReader::texts);
            if (!inputs.stream()
                    .allMatch(input -> input.levels().equals(levels.getOrDefault(input.name(), List.of())))) {
                throw new IllegalArgumentException("the categories differ from the inputs'");
            }
            return new CategoryTransform(levels, fields.required("oneHot").booleanValue());
        }
        throw new IllegalArgumentException("unknown step " + Cells.shown(type));
    }

    private static <T> Map<String, T> byColumn(JsonNode columns, Function<JsonNode, T> read) {
        Map<String, T> values = new LinkedHashMap<>();
        columns.properties().forEach(column -> values.put(column.getKey(), read.apply(column.getValue())));
        return values;
    }

    private static float[] floats(JsonNode array) {
        float[] values = new float[array.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = array.required(i).floatValue();
        }
        return values;
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }
}

package org.sluice.pipelines.transform;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.datavec.api.transform.metadata.CategoricalMetaData;
import org.datavec.api.transform.metadata.FloatMetaData;
import org.datavec.api.transform.schema.Schema;
import org.sluice.core.Json;
import org.sluice.core.data.Feature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationFeature;

/** Writes a fitted process in DataVec's JSON. DataVec's own writer starts a second JSON library, which takes a tenth of a small run. */
final class ProcessWriter {
    private static final ObjectWriter WRITER = Json.MAPPER
            .writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .with(StreamWriteFeature.USE_FAST_DOUBLE_WRITER);

    private ProcessWriter() {}

    static String json(List<Feature> inputs, List<ColumnTransform> steps) {
        return WRITER.writeValueAsString(Map.of(
                "actionList",
                steps.stream()
                        .map(step -> Map.of("transform", typed(step.getClass(), step.fields())))
                        .toList(),
                "initialSchema",
                typed(
                        Schema.class,
                        Map.of(
                                "columns",
                                inputs.stream().map(ProcessWriter::column).toList()))));
    }

    private static Map<String, Object> column(Feature input) {
        return input.categorical()
                ? typed(CategoricalMetaData.class, Map.of("name", input.name(), "stateNames", input.levels()))
                : typed(FloatMetaData.class, Map.of("name", input.name(), "allowInfinite", true, "allowNaN", true));
    }

    private static Map<String, Object> typed(Class<?> type, Map<String, Object> fields) {
        Map<String, Object> all = new TreeMap<>(fields);
        all.put("@class", type.getName());
        return all;
    }
}

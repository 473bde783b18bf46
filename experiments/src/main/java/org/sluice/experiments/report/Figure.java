package org.sluice.experiments.report;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.sluice.core.Json;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A titled chart, or several of one kind for the reader to choose among. */
record Figure(String title, String caption, List<Variant> variants) {
    /** {@code name} names its SVG file, and {@code heading}, unless empty, is drawn above the chart. */
    record Variant(String name, String label, String heading, Chart chart) {
        /** One of several, which says in the picture which it is. */
        Variant(String name, String label, Chart chart) {
            this(name, label, label, chart);
        }

        ObjectNode json() {
            return Json.MAPPER
                    .createObjectNode()
                    .put("name", name)
                    .put("heading", heading)
                    .put("kind", chart.kind())
                    .set("data", chart.data());
        }
    }

    static Figure of(String name, String title, String caption, Chart chart) {
        return new Figure(title, caption, List.of(new Variant(name, title, "", chart)));
    }

    /** A variant for each model that has such a chart. */
    static Figure byModel(
            String name, String title, String caption, List<String> models, Function<String, Optional<Chart>> chart) {
        return new Figure(
                title,
                caption,
                models.stream()
                        .flatMap(model ->
                                chart.apply(model).map(drawn -> new Variant(name + "-" + model, model, drawn)).stream())
                        .toList());
    }

    boolean hasChoice() {
        return !variants.getFirst().heading().isEmpty();
    }

    /** For a script element, which no text without a {@code <} can end. */
    String json() {
        ArrayNode list = Json.MAPPER.createArrayNode();
        variants.forEach(variant -> list.add(variant.json()));
        return list.toString().replace("<", "\\u003c");
    }
}

package org.sluice.pipelines.transform;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.sluice.core.Json;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.prepare.Transformer;
import tools.jackson.databind.node.ObjectNode;

/** A user's own steps, and then the fitted ones. */
public record OwnStepsTransformer(OwnSteps own, ProcessTransformer fitted) implements Transformer {
    static final String OWN = "ownProcess";
    static final String OWN_INPUTS = "ownInputs";
    static final String FITTED = "fittedProcess";

    @Override
    public List<Feature> inputs() {
        Set<String> made = own.outputNames();
        return Stream.concat(
                        fitted.inputs().stream().filter(input -> !made.contains(input.name())), own.inputs().stream())
                .toList();
    }

    @Override
    public Dataset apply(Dataset raw) {
        return fitted.apply(own.apply(raw));
    }

    @Override
    public String toJson() {
        ObjectNode json = Json.MAPPER.createObjectNode();
        json.set(OWN, own.process().json());
        json.set(OWN_INPUTS, Json.MAPPER.valueToTree(own.inputs()));
        json.set(FITTED, Json.MAPPER.readTree(fitted.toJson()));
        return json.toString();
    }
}

package org.sluice.baselines.wiring;

import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.MultiLayerConfiguration;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.param.Document;
import org.sluice.core.param.TrustedClasses;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A configuration's JSON, which may come from a stranger. */
public final class NetworkJson {
    /** The most values in a shape, such as a kernel's. Products of shapes and widths then fit in a long. */
    private static final int LARGEST_SHAPE = 1 << 22;

    private static final List<String> COUNTERS = List.of("seed", "iterationCount", "epochCount");
    private static final List<String> LEFT_BY_A_FIT = List.of("topologicalOrder", "topologicalOrderStr");

    private NetworkJson() {}

    /** The JSON of a configuration, or of a file, without what differs between two builds of one network. */
    public static ObjectNode canonical(Object source) {
        ObjectNode json = (ObjectNode) Document.tree(source.toString().strip());
        json.remove(LEFT_BY_A_FIT);
        clearCounters(json);
        return json;
    }

    public static Wiring read(JsonNode json) {
        if (!json.has("confs") && !json.has("vertices")) {
            throw new InputException(
                    json.has("layerSpaces")
                            ? "The JSON is an Arbiter space, not a network. Give it as the model's space."
                            : "The JSON is no DL4J network. Write one with a configuration's toJson().");
        }
        TrustedClasses.require(json);
        requireSmallShapes(json);
        try {
            return json.has("confs")
                    ? Wiring.of(MultiLayerConfiguration.fromJson(json.toString()))
                    : Wiring.of(ComputationGraphConfiguration.fromJson(json.toString()));
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new InputException("DL4J cannot read the network: " + reason(e), e);
        }
    }

    /** The first line of a library's complaint. */
    public static String reason(Throwable fault) {
        Throwable root = ExceptionUtils.getRootCause(fault);
        String line = StringUtils.defaultIfBlank(root.getMessage(), root.toString())
                .strip()
                .lines()
                .findFirst()
                .orElseThrow();
        return StringUtils.abbreviate(StringUtils.stripEnd(line, ".: "), 300) + ".";
    }

    private static void clearCounters(JsonNode node) {
        if (node instanceof ObjectNode object) {
            COUNTERS.stream().filter(object::has).forEach(counter -> object.put(counter, 0));
            if (object.has("variables")) {
                object.putArray("variables");
            }
        }
        node.forEach(NetworkJson::clearCounters);
    }

    private static void requireSmallShapes(JsonNode node) {
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            // DL4J reads these as a binary array, and allocates whatever length that claims.
            if (field.getKey().equals("boundingBoxes")) {
                throw new InputException("The network detects objects in images, which gives no classes.");
            }
            if (field.getValue().isArray() && !field.getKey().equals("data")) {
                double values = field.getValue()
                        .valueStream()
                        .mapToDouble(size -> Math.max(1, Math.abs(Json.lenientNumber(size))))
                        .reduce(1, (a, b) -> a * b);
                if (values > LARGEST_SHAPE) {
                    throw new InputException(
                            "The network's " + field.getKey() + " is over the limit of " + LARGEST_SHAPE + " values.");
                }
            }
        }
        node.forEach(NetworkJson::requireSmallShapes);
    }
}

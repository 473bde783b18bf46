package org.sluice.baselines.network;

import java.util.ArrayList;
import java.util.List;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.MultiLayerConfiguration;
import org.jspecify.annotations.Nullable;
import org.sluice.baselines.wiring.Blueprint;
import org.sluice.baselines.wiring.NetworkJson;
import org.sluice.baselines.wiring.NetworkTitle;
import org.sluice.baselines.wiring.Wiring;
import org.sluice.core.Checksums;
import org.sluice.core.InputException;
import org.sluice.core.learn.Learner;
import org.sluice.core.param.Document;
import tools.jackson.databind.node.ObjectNode;

/**
 * A DL4J configuration as the value of {@code dl4j.network}. As text it is a {@link Document}, which is the same for the
 * same network in every process.
 */
public final class Network {
    static final Network NONE = new Network(Document.NONE, null);

    /** A function is known by what it gives for these counts of features and classes. The first that works is shown. */
    private static final int[][] PROBES = {{64, 5}, {3, 2}, {20, 3}, {41, 23}, {78, 2}, {122, 15}, {196, 10}, {1000, 40}
    };
    /** The key of the probes' checksum, in the JSON of a function that no one configuration can stand for. */
    private static final String FUNCTION = "sluiceFunction";

    private final Document document;
    private final @Nullable Design<?> design;

    /**
     * Makes a configuration for the prepared rows' counts of features and classes. It is called from many threads.
     *
     * @param <T> the kind of DL4J configuration
     */
    @FunctionalInterface
    public interface Design<T> {
        /**
         * {@return a new configuration}
         * @param features the number of prepared features
         * @param classes the number of classes
         */
        T configure(int features, int classes);
    }

    private record Probe(int features, int classes, ObjectNode json) {}

    private Network(Document document, @Nullable Design<?> design) {
        this.document = document;
        this.design = design;
    }

    /**
     * {@return a network of one list of layers}
     * @param configuration Sluice sets its input and output sizes
     */
    public static Network of(MultiLayerConfiguration configuration) {
        return parse(configuration.toJson());
    }

    /**
     * {@return a list of layers that depends on the data}
     * @param design gives the configuration for the counts of features and classes
     */
    public static Network of(Design<MultiLayerConfiguration> design) {
        return probed(design);
    }

    /**
     * {@return a network of one graph}
     * @param configuration it has one output; Sluice sets its input and output sizes
     */
    public static Network ofGraph(ComputationGraphConfiguration configuration) {
        return parse(configuration.toJson());
    }

    /**
     * {@return a graph that depends on the data}
     * @param design gives the configuration for the counts of features and classes
     */
    public static Network ofGraph(Design<ComputationGraphConfiguration> design) {
        return probed(design);
    }

    /**
     * {@return the network that some text gives}
     * @param text a JSON file's path, JSON, or what {@link #toString()} wrote
     */
    public static Network parse(String text) {
        return text.isEmpty() ? NONE : new Network(document(NetworkJson.canonical(text)), null);
    }

    /** {@return the model {@code dl4j} with this network} */
    public Learner learner() {
        return Learner.of(new Dl4j()).with(Dl4j.NETWORK.name(), this);
    }

    /** {@return the layers and the updater, in one line} */
    public String title() {
        return document.title();
    }

    /** Whether this is only the text of a function, as a saved model or study has it, and so cannot be fitted. */
    boolean lostItsFunction() {
        return design == null && !equals(NONE) && Document.tree(document.json()).has(FUNCTION);
    }

    Wiring wiring(int features, int classes) {
        return NetworkJson.read(design == null ? Document.tree(document.json()) : call(design, features, classes));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Network that && document.equals(that.document);
    }

    @Override
    public int hashCode() {
        return document.hashCode();
    }

    @Override
    public String toString() {
        return document.toString();
    }

    private static Document document(ObjectNode json) {
        String title = NetworkTitle.of(NetworkJson.read(json));
        String counts = json.has(FUNCTION)
                ? " (for " + json.path(FUNCTION).path("features").asInt(0) + " features)"
                : "";
        return new Document(title + counts, json.toString());
    }

    private static Network probed(Design<?> design) {
        List<Probe> probes = new ArrayList<>();
        List<InputException> refusals = new ArrayList<>();
        for (int[] counts : PROBES) {
            try {
                probes.add(new Probe(counts[0], counts[1], call(design, counts[0], counts[1])));
            } catch (InputException e) {
                refusals.add(e);
            }
        }
        if (probes.isEmpty()) {
            throw refusals.getFirst();
        }
        ObjectNode first = probes.getFirst().json();
        boolean portable = refusals.isEmpty()
                && probes.stream().allMatch(probe -> sized(first, probe).equals(sized(probe.json(), probe)));
        if (!portable) {
            String checksum = Checksums.ofText(probes.toString());
            first.putObject(FUNCTION)
                    .put("features", probes.getFirst().features())
                    .put("checksum", checksum);
        }
        return new Network(document(first), design);
    }

    /** What Sluice would train, or why it would not. */
    private static String sized(ObjectNode json, Probe probe) {
        try {
            Blueprint blueprint = Blueprint.of(NetworkJson.read(json), probe.features(), probe.classes());
            return blueprint.shapes() + blueprint.json();
        } catch (InputException e) {
            return e.toString();
        }
    }

    private static ObjectNode call(Design<?> design, int features, int classes) {
        try {
            return NetworkJson.canonical(design.configure(features, classes));
        } catch (RuntimeException e) {
            throw new InputException(
                    "The network's function fails for " + features + " features and " + classes + " classes: "
                            + NetworkJson.reason(e),
                    e);
        }
    }
}

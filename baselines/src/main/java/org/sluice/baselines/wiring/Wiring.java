package org.sluice.baselines.wiring;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.deeplearning4j.nn.conf.BackpropType;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.InputPreProcessor;
import org.deeplearning4j.nn.conf.MultiLayerConfiguration;
import org.deeplearning4j.nn.conf.graph.LayerVertex;
import org.nd4j.linalg.api.buffer.DataType;
import org.sluice.core.InputException;

/**
 * One view of DL4J's two kinds of configuration. It owns the configuration, and changes to its vertices change that.
 * Numbers are floats, and a row is never cut into pieces for truncated back-propagation.
 */
public final class Wiring {
    private static final int MOST_VERTICES = 256;

    private final List<String> inputs;
    private final List<Vertex> vertices;
    private final Supplier<Object> configuration;

    private Wiring(List<String> inputs, List<Vertex> vertices, Supplier<Object> configuration) {
        this.inputs = inputs;
        this.vertices = vertices;
        this.configuration = configuration;
    }

    public static Wiring of(MultiLayerConfiguration stack) {
        requireCount(stack.getConfs().size());
        stack.setDataType(DataType.FLOAT);
        stack.setBackpropType(BackpropType.Standard);
        List<Vertex> vertices = new ArrayList<>();
        for (int i = 0; i < stack.getConfs().size(); i++) {
            LayerVertex layer = new LayerVertex(stack.getConf(i), stack.getInputPreProcess(i));
            vertices.add(new Vertex(String.valueOf(i), layer, List.of(i == 0 ? "input" : String.valueOf(i - 1))));
        }
        return new Wiring(List.of("input"), vertices, () -> {
            Map<Integer, InputPreProcessor> preProcessors = new HashMap<>();
            for (int i = 0; i < vertices.size(); i++) {
                InputPreProcessor preProcessor = vertices.get(i).preProcessor();
                if (preProcessor != null) {
                    preProcessors.put(i, preProcessor);
                }
            }
            stack.setInputPreProcessors(preProcessors);
            return stack;
        });
    }

    public static Wiring of(ComputationGraphConfiguration graph) {
        requireCount(graph.getVertices().size() + graph.getNetworkInputs().size());
        graph.validate();
        if (graph.getNetworkOutputs().size() != 1) {
            throw new InputException("The network has the outputs " + graph.getNetworkOutputs()
                    + ". Sluice trains one, which gives the classes.");
        }
        graph.setDataType(DataType.FLOAT);
        graph.setBackpropType(BackpropType.Standard);
        List<Vertex> vertices = new ArrayList<>();
        Set<String> known = new HashSet<>(graph.getNetworkInputs());
        while (vertices.size() < graph.getVertices().size()) {
            String next = graph.getVertices().keySet().stream()
                    .filter(name -> !known.contains(name) && known.containsAll(inputsOf(graph, name)))
                    .findFirst()
                    .orElseThrow(() -> new InputException("The network's vertices form a cycle."));
            known.add(next);
            vertices.add(
                    new Vertex(next, Objects.requireNonNull(graph.getVertices().get(next)), inputsOf(graph, next)));
        }
        return new Wiring(graph.getNetworkInputs(), vertices, () -> graph);
    }

    public List<String> inputs() {
        return inputs;
    }

    /** Each comes after those that it reads. */
    public List<Vertex> vertices() {
        return vertices;
    }

    public Vertex output() {
        return vertices.getLast();
    }

    /** Whether each vertex is a layer that reads the one before it. */
    public boolean isChain() {
        List<String> before = inputs;
        for (Vertex vertex : vertices) {
            if (vertex.layer() == null || before.size() != 1 || !vertex.inputs().equals(before)) {
                return false;
            }
            before = List.of(vertex.name());
        }
        return true;
    }

    /** A {@link MultiLayerConfiguration} or a {@link ComputationGraphConfiguration}. Both print as their JSON. */
    public Object configuration() {
        return configuration.get();
    }

    /** The vertices that what {@code name} gives can reach, in order. */
    List<Vertex> after(String name) {
        Set<String> reached = new HashSet<>(Set.of(name));
        List<Vertex> after = new ArrayList<>();
        for (Vertex vertex : vertices) {
            if (vertex.inputs().stream().anyMatch(reached::contains)) {
                reached.add(vertex.name());
                after.add(vertex);
            }
        }
        return after;
    }

    private static List<String> inputsOf(ComputationGraphConfiguration graph, String name) {
        return Objects.requireNonNull(graph.getVertexInputs().get(name), () -> name + " has no inputs");
    }

    private static void requireCount(int vertices) {
        if (vertices < 1 || vertices > MOST_VERTICES) {
            throw new InputException("A network has 1 to " + MOST_VERTICES + " layers, not " + vertices + ".");
        }
    }
}

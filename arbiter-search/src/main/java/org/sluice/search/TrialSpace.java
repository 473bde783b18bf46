package org.sluice.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.deeplearning4j.arbiter.optimize.api.ParameterSpace;
import org.deeplearning4j.arbiter.optimize.parameter.BooleanSpace;
import org.deeplearning4j.arbiter.optimize.parameter.FixedValue;
import org.deeplearning4j.arbiter.optimize.parameter.continuous.ContinuousParameterSpace;
import org.deeplearning4j.arbiter.optimize.parameter.discrete.DiscreteParameterSpace;
import org.deeplearning4j.arbiter.optimize.parameter.integer.IntegerParameterSpace;

/** Axes as one Arbiter space, whose points stand for trials. */
@SuppressWarnings("rawtypes") // Arbiter's interface uses them.
final class TrialSpace implements ParameterSpace<double[]> {
    /** A grid's steps along a range of a user's Arbiter space. */
    private static final int GRID_STEPS = 5;

    private static final int MOST_WHOLE_NUMBERS = 1000;
    /** Keeps the ends of a range that has none finite. */
    private static final double EDGE = 1e-9;

    private final List<Axis> axes;
    private final List<ParameterSpace> leaves = new ArrayList<>();
    /** For each listed axis, the leaf that picks its value. Arbiter's grid misnumbers leaves of one value, so those have none. */
    private final Map<String, ParameterSpace<String>> pickers = new HashMap<>();
    /** For each leaf of a user's space, the leaves that give it its numbers from 0 to 1. */
    private final IdentityHashMap<ParameterSpace, List<ParameterSpace<Double>>> genes = new IdentityHashMap<>();

    private double size = 1;

    TrialSpace(List<Axis> axes, Strategy strategy) {
        this.axes = axes;
        for (Axis axis : axes) {
            ArbiterSpace space = axis.space();
            if (space != null) {
                space.leaves()
                        .forEach(leaf -> genes.computeIfAbsent(
                                leaf,
                                own -> Stream.generate(() -> gene(own, strategy))
                                        .limit(own.numParameters())
                                        .toList()));
            } else if (!axis.isPath()) {
                pickers.put(axis.name(), among(axis.values()));
            }
        }
    }

    /** The number of candidates; infinite if they are drawn from a range. */
    double size() {
        return size;
    }

    List<String> names() {
        return axes.stream().map(Axis::name).toList();
    }

    /** Arbiter's generators would swallow a fault in a value, so {@link #trial} makes those. */
    @Override
    public double[] getValue(double[] point) {
        return point;
    }

    Trial trial(double[] point) {
        return Trial.of(names(), axes.stream().map(axis -> value(axis, point)).toList());
    }

    @Override
    public int numParameters() {
        return leaves.size();
    }

    @Override
    public List<ParameterSpace> collectLeaves() {
        return List.copyOf(leaves);
    }

    @Override
    public Map<String, ParameterSpace> getNestedSpaces() {
        return Map.of();
    }

    @Override
    public boolean isLeaf() {
        return false;
    }

    @Override
    public void setIndices(int... indices) {
        throw new UnsupportedOperationException("Only leaves have indices");
    }

    private String value(Axis axis, double[] point) {
        ArbiterSpace space = axis.space();
        return space == null
                ? Objects.requireNonNull(pickers.get(axis.name())).getValue(point)
                : space.value(leaf -> Objects.requireNonNull(genes.get(leaf)).stream()
                        .mapToDouble(gene -> gene.getValue(point))
                        .toArray());
    }

    private ParameterSpace<Double> gene(ParameterSpace leaf, Strategy strategy) {
        boolean grid = strategy == Strategy.GRID;
        long count = leaf instanceof DiscreteParameterSpace<?> listed
                ? listed.numValues()
                : leaf instanceof BooleanSpace
                        ? 2
                        : leaf instanceof IntegerParameterSpace whole
                                ? 1L + whole.getMax() - whole.getMin()
                                : Long.MAX_VALUE;
        if (leaf instanceof DiscreteParameterSpace || count <= (grid ? GRID_STEPS : MOST_WHOLE_NUMBERS)) {
            return among(
                    LongStream.range(0, count).mapToObj(i -> (i + 0.5) / count).toList());
        }
        if (grid) {
            return among(IntStream.range(0, GRID_STEPS)
                    .mapToObj(i -> EDGE + i * (1 - 2 * EDGE) / (GRID_STEPS - 1))
                    .toList());
        }
        size = Double.POSITIVE_INFINITY;
        ContinuousParameterSpace range = new ContinuousParameterSpace(EDGE, 1 - EDGE);
        leaves.add(range);
        return range;
    }

    private <T> ParameterSpace<T> among(List<T> values) {
        if (values.size() == 1) {
            return new FixedValue<>(values.getFirst());
        }
        size *= values.size();
        DiscreteParameterSpace<T> leaf = new DiscreteParameterSpace<>(values);
        leaves.add(leaf);
        return leaf;
    }
}

package org.sluice.search;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.deeplearning4j.arbiter.optimize.api.ParameterSpace;
import org.deeplearning4j.arbiter.optimize.parameter.discrete.DiscreteParameterSpace;

/** Axes as an Arbiter space. A point is the index of a value on each axis. */
@SuppressWarnings("rawtypes") // Arbiter's interface uses them.
final class TrialSpace implements ParameterSpace<int[]> {
    private final List<Axis> axes;

    /** Arbiter's grid misnumbers leaves of one value, so such axes get none. */
    private final Map<String, DiscreteParameterSpace<Integer>> leaves = new LinkedHashMap<>();

    TrialSpace(List<Axis> axes) {
        this.axes = axes;
        for (Axis axis : axes) {
            if (axis.values().size() > 1) {
                leaves.put(
                        axis.name(),
                        new DiscreteParameterSpace<>(
                                IntStream.range(0, axis.values().size()).boxed().toList()));
            }
        }
    }

    /** The number of candidates. */
    double size() {
        return axes.stream()
                .mapToDouble(axis -> Math.max(1, axis.values().size()))
                .reduce(1, (a, b) -> a * b);
    }

    List<String> names() {
        return axes.stream().map(Axis::name).toList();
    }

    Trial trial(double[] genes) {
        int[] point = getValue(genes);
        return Trial.of(
                names(),
                IntStream.range(0, point.length)
                        .mapToObj(i -> axes.get(i).values().get(point[i]))
                        .toList());
    }

    @Override
    public int[] getValue(double[] genes) {
        return axes.stream()
                .map(axis -> leaves.get(axis.name()))
                .mapToInt(leaf -> leaf == null ? 0 : leaf.getValue(genes))
                .toArray();
    }

    @Override
    public int numParameters() {
        return leaves.size();
    }

    @Override
    public List<ParameterSpace> collectLeaves() {
        return List.copyOf(leaves.values());
    }

    @Override
    public Map<String, ParameterSpace> getNestedSpaces() {
        return Map.copyOf(leaves);
    }

    @Override
    public boolean isLeaf() {
        return false;
    }

    @Override
    public void setIndices(int... indices) {
        throw new UnsupportedOperationException("Only leaves have indices");
    }
}

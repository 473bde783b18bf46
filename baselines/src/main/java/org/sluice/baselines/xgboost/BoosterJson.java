package org.sluice.baselines.xgboost;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.sluice.baselines.tree.GainShares;
import org.sluice.baselines.tree.Splits;
import org.sluice.core.device.Device;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Copies the trees out of XGBoost's documented JSON model. It streams, since starting Jackson's binding takes as long as a small fit. */
final class BoosterJson {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Set<String> WANTED = Set.of(
            "base_score",
            "tree_info",
            "left_children",
            "right_children",
            "split_indices",
            "split_conditions",
            "loss_changes");

    /** For each wanted field, its array wherever it stands: once for the model, or once in each tree. */
    private final Map<String, List<double[]>> arrays = new HashMap<>();

    private BoosterJson() {}

    static BoostedTrees parse(byte[] json, int width, int classes, Device device) {
        BoosterJson model = new BoosterJson();
        model.read(json);
        double[] labels = model.array("tree_info", 0);
        double[] gains = new double[width];
        List<BoostedTree> trees = new ArrayList<>();
        for (int tree = 0; tree < labels.length; tree++) {
            trees.add(model.inPreorder(tree, classes == 2 ? 1 : (int) labels[tree], gains));
        }
        double[] base = model.array("base_score", 0);
        float[] intercepts = new float[classes];
        if (classes == 2) {
            intercepts[1] = (float) -StrictMath.log(1.0 / base[0] - 1);
        } else {
            for (int label = 0; label < classes; label++) {
                intercepts[label] = (float) base[label];
            }
        }
        return new BoostedTrees(intercepts, List.copyOf(trees), GainShares.of(gains), device);
    }

    private void read(byte[] json) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.PROPERTY_NAME && WANTED.contains(parser.currentName())) {
                    arrays.computeIfAbsent(parser.currentName(), name -> new ArrayList<>())
                            .add(numbers(parser));
                }
            }
        }
    }

    /** The next array. That of the base score stands inside a string. */
    private static double[] numbers(JsonParser parser) {
        if (parser.nextToken() == JsonToken.VALUE_STRING) {
            try (JsonParser inner = JSON.createParser(ObjectReadContext.empty(), parser.getString())) {
                return numbers(inner);
            }
        }
        DoubleStream.Builder numbers = DoubleStream.builder();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            numbers.add(token == JsonToken.VALUE_NUMBER_INT ? parser.getDoubleValue() : parser.getFloatValue());
        }
        return numbers.build().toArray();
    }

    private double[] array(String field, int index) {
        return Objects.requireNonNull(arrays.get(field), field).get(index);
    }

    /** A leaf has no children, and keeps its value as its condition. */
    private BoostedTree inPreorder(int tree, int label, double[] gains) {
        double[] lefts = array("left_children", tree);
        double[] rights = array("right_children", tree);
        double[] columns = array("split_indices", tree);
        double[] conditions = array("split_conditions", tree);
        double[] lossChanges = array("loss_changes", tree);
        int size = lefts.length;
        int[] features = new int[size];
        float[] thresholds = new float[size];
        float[] values = new float[size];
        Deque<Integer> pending = new ArrayDeque<>(List.of(0));
        int count = 0;
        for (; !pending.isEmpty(); count++) {
            int node = pending.pop();
            if (lefts[node] < 0) {
                features[count] = Splits.LEAF;
                values[count] = (float) conditions[node];
            } else {
                features[count] = (int) columns[node];
                // XGBoost goes left below the condition, and Splits at or below the threshold.
                thresholds[count] = Math.nextDown((float) conditions[node]);
                gains[features[count]] += lossChanges[node];
                pending.push((int) rights[node]);
                pending.push((int) lefts[node]);
            }
        }
        Splits splits = new Splits(Arrays.copyOf(features, count), Arrays.copyOf(thresholds, count));
        return new BoostedTree(label, splits, Arrays.copyOf(values, count));
    }
}

package org.sluice.search;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.sluice.core.InputException;

/** Named search spaces, keyed {@code MODEL.PARAMETER}. */
public final class Presets {
    private static final String BULAVAS = "imbalance-study";
    private static final Map<String, String> TREE = Map.of(
            "criterion",
            "entropy,gini",
            "max_depth",
            "4..31",
            "min_leaf",
            "6..9",
            "max_features",
            "0.5,0.6,0.8,1.0,sqrt");

    private Presets() {}

    /** {@value #BULAVAS} holds the grids of Bulavas et al., whose ranges leave out their upper ends. */
    public static Map<String, String> named(String name) {
        if (!name.equals(BULAVAS)) {
            throw InputException.unknown("space preset", name, List.of(BULAVAS));
        }
        Map<String, String> space = new TreeMap<>();
        TREE.forEach((parameter, values) -> {
            space.put("cart." + parameter, values);
            space.put("rf." + parameter, values);
        });
        space.put("cart.ccp_alpha", Axis.PATH);
        space.put("rf.ccp_alpha", "0");
        space.put("rf.trees", "100..345:5");
        space.put("adaboost.trees", "10..255:5");
        space.put("adaboost.learning_rate", "0.001,0.005,0.01,0.5,1");
        space.put("xgboost.max_depth", "4..31");
        space.put("xgboost.trees", "100..255:5");
        space.put("knn.k", "3..15");
        space.put("qda.reg", "log:1e-19..0.1:50");
        List<Integer> widths = List.of(32, 64, 128, 256);
        space.put(
                "mlp.hidden",
                widths.stream()
                        .flatMap(first -> widths.stream().map(second -> first + "x" + second))
                        .collect(Collectors.joining(",")));
        return space;
    }
}

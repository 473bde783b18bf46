package org.sluice.baselines.tree;

import java.math.BigDecimal;
import java.util.List;
import org.sluice.core.Names;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** CART's parameters, which the forest and AdaBoost take too. */
record TreeOptions(Criterion criterion, int minLeaf, int features, Cut cut) {
    private static final String SQRT = "sqrt";

    static final Parameter<String> CRITERION =
            Parameter.choice("criterion", List.of("entropy", "gini"), "The impurity that a split lowers");
    static final Parameter<Integer> MAX_DEPTH =
            Parameter.integer("max_depth", 0, 0, 1_000_000, "The most splits on a path; 0 for no limit");
    static final Parameter<Integer> MIN_LEAF =
            Parameter.integer("min_leaf", 1, 1, 1_000_000_000, "The fewest rows in a leaf");
    static final Parameter<String> MAX_FEATURES = Parameter.custom(
            "max_features",
            "1.0",
            "sqrt or a fraction above 0 and up to 1",
            TreeOptions::parseShare,
            "The share of the features that each split chooses from");
    static final Parameter<Double> CCP_ALPHA = Parameter.real(
            "ccp_alpha", 0, 0, 1000, "Prunes branches that lower the mean impurity by no more than this for each leaf");

    static TreeOptions of(Settings settings, int width) {
        String share = settings.get(MAX_FEATURES);
        double features = share.equals(SQRT) ? Math.sqrt(width) : Double.parseDouble(share) * width;
        return new TreeOptions(
                Names.constant("criterion", settings.get(CRITERION), Criterion.class),
                settings.get(MIN_LEAF),
                Math.max(1, (int) features),
                Cut.of(settings));
    }

    /** The options of one tree from which every candidate's can be cut. */
    static TreeOptions covering(List<Settings> candidates, int width) {
        TreeOptions first = of(candidates.getFirst(), width);
        Cut cut = candidates.stream().map(Cut::of).reduce(first.cut, Cut::covering);
        return new TreeOptions(first.criterion, first.minLeaf, first.features, cut);
    }

    private static String parseShare(String text) {
        if (text.equalsIgnoreCase(SQRT)) {
            return SQRT;
        }
        double share = new BigDecimal(text).doubleValue();
        if (share <= 0 || share > 1) {
            throw new IllegalArgumentException(text + " is out of range");
        }
        return Double.toString(share);
    }
}

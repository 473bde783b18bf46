package org.sluice.baselines.tree;

import org.sluice.core.learn.Algorithm;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.param.Parameter;

/** What the three tree models have in common. */
abstract class TreeAlgorithm implements Algorithm {
    @Override
    public CategoryEncoding categoryEncoding() {
        return CategoryEncoding.CODES;
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        return TreeEnsemble.read(in, features, classes);
    }

    static Parameter<Integer> trees(int defaultValue, String description) {
        return Parameter.integer("trees", defaultValue, 1, 100_000, description);
    }
}

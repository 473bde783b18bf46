package org.sluice.baselines.mlp;

import org.deeplearning4j.nn.conf.MultiLayerConfiguration;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.optimize.Solver;
import org.deeplearning4j.optimize.api.ConvexOptimizer;
import org.nd4j.evaluation.IEvaluation;
import org.nd4j.linalg.dataset.api.iterator.MultiDataSetIterator;

/** A DL4J network whose optimizer can be replaced. DL4J leaves that to subclasses. */
final class FusedNetwork extends MultiLayerNetwork {
    FusedNetwork(MultiLayerConfiguration configuration) {
        super(configuration);
    }

    void optimizeWith(ConvexOptimizer optimizer) {
        solver = new Solver() {
            @Override
            public ConvexOptimizer getOptimizer() {
                return optimizer;
            }
        };
    }

    /** Unchanged. The inherited signature draws a warning that can only be suppressed on an override. */
    @Override
    @SuppressWarnings({"unchecked", "rawtypes", "overrides"})
    public <T extends IEvaluation> T[] doEvaluation(MultiDataSetIterator iterator, T... evaluations) {
        return super.doEvaluation(iterator, evaluations);
    }
}

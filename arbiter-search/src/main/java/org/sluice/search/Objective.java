package org.sluice.search;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.deeplearning4j.arbiter.optimize.api.data.DataProvider;
import org.deeplearning4j.arbiter.optimize.api.data.DataSource;
import org.deeplearning4j.arbiter.optimize.api.score.ScoreFunction;
import org.sluice.core.data.Dataset;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;

/** A metric as Arbiter's score function. What it scores is a confusion matrix of validation rows. */
record Objective(Metric metric) implements ScoreFunction {
    /** Better scores sort first, and failed ones last. */
    Comparator<TrialScore> bestFirst() {
        return Comparator.comparingDouble(trial -> minimize() ? trial.score() : -trial.score());
    }

    @Override
    public double score(Object matrix, Class<? extends DataSource> source, Properties properties) {
        return metric.of((ConfusionMatrix) matrix);
    }

    @Override
    @SuppressWarnings("deprecation") // Arbiter's interface still demands it.
    public double score(Object matrix, DataProvider provider, Map<String, Object> parameters) {
        return metric.of((ConfusionMatrix) matrix);
    }

    @Override
    public boolean minimize() {
        return !metric.higherIsBetter();
    }

    @Override
    public List<Class<?>> getSupportedModelTypes() {
        return List.of(ConfusionMatrix.class);
    }

    @Override
    public List<Class<?>> getSupportedDataTypes() {
        return List.of(Dataset.class);
    }
}

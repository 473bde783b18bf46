package org.sluice.cascade.chain;

import java.util.Arrays;
import java.util.List;
import org.sluice.cascade.filter.Filter;
import org.sluice.cascade.filter.FilterCascade;
import org.sluice.cascade.filter.Logistic;
import org.sluice.cascade.filter.Rows;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.StageSummary;

/**
 * A trained cascade. Each stage claims a share of the probability that the stages before it left, so one early mistake
 * is not final. The last class gets what remains.
 */
record Chain(Respacing respacing, List<Stage> links, int lastLabel) implements Classifier, FilterCascade {
    private static final int ROWS_AT_ONCE = 1024;

    static Chain read(ModelInput in, int features, int classes) {
        Chain chain = new Chain(
                Respacing.read(in, features),
                in.readList(() -> Stage.read(in, features, classes)),
                in.readInt(0, classes - 1));
        in.require(chain.links.size() == classes - 1, "a stage for each class but one");
        return chain;
    }

    @Override
    public float[] probabilities(Dataset rows) {
        float[] probabilities = new float[Math.multiplyExact(rows.rows(), links.size() + 1)];
        Parallel.forRanges(
                rows.rows(),
                ROWS_AT_ONCE,
                (from, to) -> classify(
                        new Rows(respacing.apply(rows, from, to), Indices.range(0, to - from)), probabilities, from));
        return probabilities;
    }

    private void classify(Rows rows, float[] probabilities, int firstRow) {
        int classes = links.size() + 1;
        float[] remaining = new float[rows.size()];
        Arrays.fill(remaining, 1f);
        for (Stage stage : links) {
            float[] shares = Logistic.of(stage.filter().outputs(rows), 1);
            int label = stage.summary().label();
            for (int i = 0; i < shares.length; i++) {
                probabilities[(firstRow + i) * classes + label] = remaining[i] * shares[i];
                remaining[i] *= 1 - shares[i];
            }
        }
        for (int i = 0; i < remaining.length; i++) {
            probabilities[(firstRow + i) * classes + lastLabel] = remaining[i];
        }
    }

    @Override
    public List<StageSummary> stages() {
        return links.stream().map(Stage::summary).toList();
    }

    @Override
    public List<Filter> filters() {
        return links.stream().map(Stage::filter).toList();
    }

    @Override
    public Dataset filterInputs(Dataset prepared) {
        return respacing.apply(prepared.dense(), 0, prepared.rows());
    }

    @Override
    public void write(ModelOutput out) {
        respacing.write(out);
        out.writeInt(links.size());
        links.forEach(stage -> stage.write(out));
        out.writeInt(lastLabel);
    }
}

package org.sluice.cascade.chain;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.cascade.filter.Filter;
import org.sluice.cascade.filter.FilterCascade;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.learn.ModelOutput;
import org.sluice.core.learn.Probabilities;
import org.sluice.core.learn.Rescored;
import org.sluice.core.learn.StageSummary;

/**
 * A trained cascade. Each stage claims a share of the probability that the stages before it left, so one early mistake
 * is not final. The last class gets what remains, until a {@link LastStage} has its say.
 */
record Chain(Respacing respacing, List<Stage> links, int lastLabel, Optional<LastStage> last)
        implements Classifier, FilterCascade {
    private static final int ROWS_AT_ONCE = 1024;

    /** Stands before a last stage, where a chain without one has its last label. */
    private static final int HAS_LAST_STAGE = -1;

    static Chain read(ModelInput in, int features, int classes) {
        Respacing respacing = Respacing.read(in, features);
        List<Stage> links = in.readList(() -> Stage.read(in, features, classes));
        in.require(links.size() == classes - 1, "a stage for each class but one");
        int next = in.readInt(HAS_LAST_STAGE, classes - 1);
        if (next != HAS_LAST_STAGE) {
            return new Chain(respacing, links, next, Optional.empty());
        }
        LastStage last = LastStage.read(in, features, classes);
        return new Chain(respacing, links, in.readInt(0, classes - 1), Optional.of(last));
    }

    @Override
    public float[] probabilities(Dataset rows) {
        float[] probabilities = new float[Math.multiplyExact(rows.rows(), links.size() + 1)];

        Parallel.forRanges(
                rows.rows(),
                ROWS_AT_ONCE,
                (from, to) -> combine(new ChainRows.Tiled(respacing.apply(rows, from, to)), probabilities, from));
        return probabilities;
    }

    @Override
    public Optional<Classifier> on(Device device) {
        return filters().stream().allMatch(FilterNetwork.class::isInstance)
                ? Optional.of(new Rescored(this, new MatrixScoring(this, device)::probabilities))
                : Optional.empty();
    }

    @Override
    public Device device() {
        return links.stream().findFirst().map(Stage::filter).orElse(null) instanceof ModelFilter borrowed
                ? borrowed.models().getFirst().classifier().device()
                : Device.CPU;
    }

    /** Writes a batch's probabilities. */
    void combine(ChainRows batch, float[] probabilities, int firstRow) {
        int classes = links.size() + 1;
        float[] remaining = new float[batch.inputs().rows()];
        Arrays.fill(remaining, 1f);
        for (Stage stage : links) {
            float[] shares = stage.shares(batch, remaining);
            int label = stage.summary().label();
            for (int i = 0; i < shares.length; i++) {
                probabilities[(firstRow + i) * classes + label] = remaining[i] * shares[i];
                remaining[i] *= 1 - shares[i];
            }
        }
        for (int i = 0; i < remaining.length; i++) {
            probabilities[(firstRow + i) * classes + lastLabel] = remaining[i];
        }
        last.ifPresent(stage -> stage.revise(batch, probabilities, firstRow, classes));
    }

    @Override
    public List<StageSummary> stages() {
        return allStages().map(Stage::summary).toList();
    }

    /** The stage that claims most of a row. What the attacks' stages leave is the last stage's to flag. */
    @Override
    public int[] claimingStages(Dataset rows) {
        int classes = links.size() + 1;
        int[] stageOf = new int[classes];
        stageOf[lastLabel] = last.isPresent() ? links.size() : -1;
        IntStream.range(0, links.size())
                .forEach(stage -> stageOf[links.get(stage).summary().label()] = stage);
        float[] shares = new Chain(respacing, links, lastLabel, Optional.empty()).probabilities(rows);
        return Arrays.stream(new Probabilities(Collections.nCopies(classes, ""), shares).mostProbable())
                .map(label -> stageOf[label])
                .toArray();
    }

    @Override
    public List<Filter> filters() {
        return allStages().map(Stage::filter).toList();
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
        last.ifPresent(stage -> {
            out.writeInt(HAS_LAST_STAGE);
            stage.write(out);
        });
        out.writeInt(lastLabel);
    }

    private Stream<Stage> allStages() {
        return Stream.concat(links.stream(), last.map(LastStage::stage).stream());
    }
}

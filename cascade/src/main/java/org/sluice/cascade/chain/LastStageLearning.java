package org.sluice.cascade.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.sluice.cascade.filter.Columns;
import org.sluice.cascade.filter.Examples;
import org.sluice.cascade.filter.Filter;
import org.sluice.cascade.filter.Logistic;
import org.sluice.core.Monitor;
import org.sluice.core.data.MixedRows;
import org.sluice.core.learn.BenignDistance;
import org.sluice.core.learn.StageSummary;

/** Trains the {@link LastStage}: benign rows against all attacks and {@link MixedRows}, with fresh ones for each member. */
record LastStageLearning(
        Pool pool, int members, int sampleRows, int mixedRows, int landmarks, double hardShare, double[] classCosts) {

    /** What all attack rows, and all mixed rows, cost together, beside the mean cost of one attack. */
    private static final double ATTACKS_COST = 0.5;

    private static final double MIXED_COST = 0.1;

    <F extends Filter> LastStage learn(int depth, MemberLearner<F> learner, long seed, Monitor.Task progress) {
        SplittableRandom random = new SplittableRandom(seed);
        int benign = pool.rows().schema().benignLabel();
        MixedRows mixer = new MixedRows(pool.rows().slice(0, pool.size()));
        float[] outputs = new float[pool.of(benign).size()];
        List<F> trained = new ArrayList<>();
        while (trained.size() < members) {
            Examples examples = examples(mixer, Logistic.of(outputs, -1), random);
            F member = learner.learn(examples, new Bins(examples.source()), random);
            trained.add(member);
            Columns.moveTowards(outputs, member.outputs(pool.of(benign)), 1f / trained.size());
            progress.advance(1);
        }
        StageSummary summary = new StageSummary(depth, benign, outputs.length, Columns.countPositive(outputs));
        return new LastStage(
                new Stage(learner.mean(trained), summary, Optional.empty()),
                BenignDistance.fit(pool.of(benign).dataset(), Logistic.of(outputs, -1), landmarks));
    }

    private Examples examples(MixedRows mixer, float[] benignErrors, SplittableRandom random) {
        int benign = pool.rows().schema().benignLabel();
        int attacks = pool.classes() - 1;
        double[] costs = classCosts.clone();
        double usualCost = (Arrays.stream(costs).sum() - costs[benign]) / attacks;
        Arrays.setAll(costs, label -> label == benign ? costs[label] : costs[label] * ATTACKS_COST / attacks);

        MemberSample sample = new MemberSample(pool, costs);
        sample.drawHard(benign, sampleRows, hardShare, benignErrors, random);
        IntStream.range(0, pool.classes())
                .filter(label -> label != benign)
                .forEach(label -> sample.drawEvenly(label, Math.max(1, sampleRows / 2 / attacks), random));
        return sample.withMixedRows(mixer, mixedRows, MIXED_COST * usualCost, random.nextLong());
    }
}

package org.sluice.cascade.chain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.sluice.cascade.filter.Columns;
import org.sluice.cascade.filter.Examples;
import org.sluice.cascade.filter.Filter;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.cascade.filter.Logistic;
import org.sluice.core.Monitor;
import org.sluice.core.learn.StageSummary;

/**
 * Trains one stage: its class against the classes not yet filtered out. Members learn in turn, each from a small sample
 * that leans to the rows which the members before it got wrong.
 */
record StageLearning(
        Pool pool, Growth growth, int members, int sampleRows, double hardShare, double screen, double[] classCosts) {
    private static final int PROBE_NEURONS = 6;
    private static final int PROBE_ROWS = 200;

    /** Other attacks get this many times fewer rows than the stage's own class and the benign one. */
    private static final int OTHER_ATTACKS_DIVISOR = 3;
    /** Together they get at most this many times more, so that many classes do not swell every sample. */
    private static final long ALL_OTHER_ATTACKS = 8;

    /** The first of {@code classes} is the stage's own. */
    <F extends Filter> Stage learn(
            int depth, int[] classes, MemberLearner<F> learner, long seed, Monitor.Task progress) {
        SplittableRandom random = new SplittableRandom(seed);
        float[][] outputs = probe(classes, random);

        List<F> trained = new ArrayList<>();
        while (trained.size() < members) {
            F member = learner.learn(hardSample(classes, outputs, trained.size(), random), pool.bins(), random);
            trained.add(member);
            progress.advance(1);
            for (int c = 0; c < classes.length; c++) {
                Columns.moveTowards(outputs[c], member.outputs(pool.of(classes[c])), 1f / trained.size());
            }
        }
        return new Stage(
                learner.mean(trained),
                summary(depth, classes, outputs),
                screen > 0 && members > 1 && trained.getFirst() instanceof FilterNetwork first
                        ? Optional.of(new Stage.Screen(first, (float) screen))
                        : Optional.empty());
    }

    /** Each class's outputs from a throwaway network, so that the first member has hard rows too. */
    private float[][] probe(int[] classes, SplittableRandom random) {
        MemberSample sample = new MemberSample(pool, classCosts);
        Arrays.stream(classes).forEach(label -> sample.drawEvenly(label, PROBE_ROWS, random));
        FilterNetwork probe = growth.probe(PROBE_NEURONS).grow(sample.examples(classes[0]), pool.bins(), random);
        return Arrays.stream(classes)
                .mapToObj(label -> probe.outputs(pool.of(label)))
                .toArray(float[][]::new);
    }

    private Examples hardSample(int[] classes, float[][] outputs, int member, SplittableRandom random) {
        MemberSample sample = new MemberSample(pool, classCosts);
        int otherRows = (int) Math.max(
                1, Math.min(sampleRows / OTHER_ATTACKS_DIVISOR, ALL_OTHER_ATTACKS * sampleRows / classes.length));
        for (int c = 0; c < classes.length; c++) {

            int wanted = c == 0 || classes[c] == pool.rows().schema().benignLabel() ? sampleRows : otherRows;
            sample.addCopies(classes[c], member, wanted);
            sample.drawHard(classes[c], wanted, hardShare, Logistic.of(outputs[c], c == 0 ? -1 : 1), random);
        }
        return sample.examples(classes[0]);
    }

    private static StageSummary summary(int depth, int[] classes, float[][] outputs) {
        return new StageSummary(
                depth,
                classes[0],
                Arrays.stream(outputs).mapToInt(ofClass -> ofClass.length).sum(),
                Arrays.stream(outputs).mapToInt(Columns::countPositive).sum());
    }
}

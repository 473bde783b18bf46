package org.sluice.search;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.detect.Predictions;
import org.sluice.core.device.Device;
import org.sluice.core.device.UnusableCardException;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;
import org.sluice.core.metrics.Metric;
import org.sluice.core.metrics.ScoreTally;
import org.sluice.core.metrics.Tally;
import org.sluice.core.split.Split;

/**
 * The search's unit of work: candidates that one fit can score, on one fold.
 *
 * @param rowShare the share of the fold's training rows to fit on
 */
record SharedFit(List<Trial> trials, int fold, double rowShare) {
    /** Halving leaves a class at least this many rows, or it would only measure luck on the rare ones. */
    private static final int FEWEST_CLASS_ROWS = 50;

    /**
     * What the journal keeps.
     *
     * @param scores one for each candidate; NaN where it failed
     * @param trace of a failure that was no fault in the input
     */
    record Outcome(
            double[] scores, String failure, @Nullable String trace, double seconds, String device) {
        /** Whether it failed for a reason that need not last, such as a full card or a fault that has been mended. */
        boolean mayPass() {
            return trace != null || !(failure.isEmpty() || device.equals(Device.CPU.toString()));
        }
    }

    /** The parameters whose values one fit can score. Shared fits give classes, and no probabilities. */
    static Set<String> parameters(Learner learner, Metric objective) {
        return objective.basis() == Metric.Basis.SCORES
                ? Set.of()
                : learner.algorithm().sharedParameters();
    }

    /** The units that score these candidates. Those of one group are adjacent, so that candidates finish early. */
    static List<SharedFit> plan(List<Trial> trials, Set<String> sharedParameters, int folds, double rowShare) {
        Map<Map<String, String>, List<Trial>> groups = trials.stream()
                .collect(Collectors.groupingBy(
                        trial -> trial.matching(name -> !sharedParameters.contains(name)),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return groups.values().stream()
                .flatMap(group -> IntStream.range(0, folds).mapToObj(fold -> new SharedFit(group, fold, rowShare)))
                .toList();
    }

    /** Names the unit by its content. */
    String name() {
        String content =
                trials.stream().map(trial -> trial.values().toString()).collect(Collectors.joining()) + rowShare;
        return UUID.nameUUIDFromBytes(content.getBytes(StandardCharsets.UTF_8)) + "-fold" + (fold + 1);
    }

    /** A failure is an outcome like any other, so that the search goes on. A card's own failure is for the placement. */
    Outcome run(Learner learner, Folds folds, Metric objective, FitContext context) {
        long start = System.nanoTime();
        double[] scores = new double[trials.size()];
        Arrays.fill(scores, Double.NaN);
        String failure = "";
        String trace = null;
        try {
            Split split = folds.prepared(fold, trials.getFirst().ofPreparation(), learner);
            Dataset validation =
                    learner.algorithm().learnsFromBenignRowsOnly() && objective.basis() != Metric.Basis.SCORES
                            ? attacksAsUnknown(split)
                            : split.test();
            Dataset train = share(split.train(), context.seed());
            Learner first = learner.with(trials.getFirst().ofLearner());
            if (objective.basis() == Metric.Basis.SCORES) {
                scores[0] = score(first.fit(train, context), validation, folds.trainingClasses(fold), objective);
            } else {
                first.predictCandidates(
                        train,
                        validation,
                        trials.stream()
                                .map(trial -> learner.settings().with(trial.ofLearner()))
                                .toList(),
                        context,
                        (predicted, i) -> scores[i] = objective.of(new Tally(validation.schema(), train.classes())
                                .add(validation.labels(), predicted, row -> 1)
                                .matrix()));
            }
        } catch (UnusableCardException e) {
            throw e;
        } catch (RuntimeException e) {
            failure = Objects.requireNonNullElse(e.getMessage(), e.toString());
            trace = e instanceof InputException ? null : ExceptionUtils.getStackTrace(e);
        }
        return new Outcome(
                scores,
                failure,
                trace,
                (System.nanoTime() - start) / 1e9,
                context.device().toString());
    }

    private static double score(Model model, Dataset validation, Set<String> trained, Metric objective) {
        Predictions answers = Predictions.ofValidation(model.probabilities(validation), validation);
        ScoreTally tally = new ScoreTally(validation, model.classes(), trained, false);
        tally.add(validation, answers.labels(), answers.probabilities().values(), answers.attackScores());
        return tally.scorecard().of(objective, tally.rows(), tally.flows());
    }

    /** A model that names no attack is right to call any of them unknown. */
    private static Dataset attacksAsUnknown(Split split) {
        int benign = split.test().schema().benignLabel();
        return split.test()
                .withLabels(
                        split.train().classes(),
                        Arrays.stream(split.test().labels())
                                .map(label -> label == benign ? 0 : 1)
                                .toArray());
    }

    private Dataset share(Dataset train, long seed) {
        return rowShare < 1
                ? ClassSamples.draw(train, size -> Math.max(FEWEST_CLASS_ROWS, (int) (size * rowShare)), seed)
                : train;
    }
}

package org.sluice.core.metrics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;

/** Gathers a model's answers on labelled rows, a chunk at a time and in order, and gives every metric of them. */
public final class ScoreTally {
    private static final int CONFIDENCE_BINS = 15;
    /** Bounds the probabilities kept. Of a class with more rows than its share, an even sample stands for all. */
    private static final long MOST_KEPT = 1 << 25;

    private static final int MOST_CLASSES_WITH_REPLICATES = 200;

    private final Schema schema;
    private final List<String> known;
    private final Set<String> trained;
    private final int[] labelOfAnswer;
    private final int[] sizes;
    private final int[] seen;
    private final long[][] partSizes;
    private final int[] strides;
    private final double[] weights;
    private final Tally rows;
    private final Tally flows;
    private final List<Tally[]> byPart = new ArrayList<>();
    private final Ranking attackScores = new Ranking();
    private final Ranking[] probabilities;
    /** For each part and bin, the rows that are right less their confidence. */
    private final double[][] surplus = new double[Scorecard.PARTS][CONFIDENCE_BINS];

    private boolean hasAttackScores;
    private boolean hasProbabilities;
    private boolean sorted;

    /**
     * Replicates take twenty times the work of the scores alone.
     *
     * @param known the classes that answers index
     * @param trained the classes of the training rows; other attacks are unseen
     */
    public ScoreTally(Dataset test, List<String> known, Set<String> trained, boolean withReplicates) {
        this.trained = trained;
        schema = test.schema();
        this.known = known;
        labelOfAnswer = known.stream().mapToInt(test.classes()::indexOf).toArray();
        sizes = test.classCounts();
        seen = new int[sizes.length];
        partSizes = new long[Scorecard.PARTS][sizes.length];
        long most = Math.max(1, MOST_KEPT / known.size() / sizes.length);
        strides = Arrays.stream(sizes)
                .map(size -> (long) test.rows() * known.size() <= MOST_KEPT
                        ? 1
                        : (int) Math.max(1, (size + most - 1) / most))
                .toArray();
        weights = IntStream.range(0, sizes.length)
                .mapToDouble(label -> sizes[label] / Math.max(1, Math.ceil(sizes[label] / (double) strides[label])))
                .toArray();
        rows = new Tally(schema, known);
        flows = new Tally(schema, known);
        for (int part = 0;
                withReplicates && sizes.length <= MOST_CLASSES_WITH_REPLICATES && part < Scorecard.PARTS;
                part++) {
            byPart.add(new Tally[] {new Tally(schema, known), new Tally(schema, known)});
        }
        probabilities = Stream.generate(Ranking::new).limit(sizes.length).toArray(Ranking[]::new);
    }

    /** Either of {@code shares}, each row's probabilities, and {@code scores}, its attack score, may be empty. */
    public void add(Dataset chunk, int[] answers, float[] shares, float[] scores) {
        int[] truth = chunk.labels();
        int[] copies = chunk.copies();
        rows.add(truth, answers, row -> 1);
        flows.add(truth, answers, row -> copies[row]);
        hasAttackScores |= scores.length > 0;
        hasProbabilities |= shares.length > 0;
        int width = shares.length / Math.max(1, truth.length);
        for (int row = 0; row < truth.length; row++) {
            int label = truth[row];
            int position = seen[label]++;
            // At random: dealing in turn would spread a run of errors evenly, and hide its variance.
            int part = Math.floorMod(Seeds.derive(label, position), Scorecard.PARTS);
            partSizes[part][label]++;
            if (!byPart.isEmpty()) {
                byPart.get(part)[0].add(label, answers[row], 1);
                byPart.get(part)[1].add(label, answers[row], copies[row]);
            }
            if (scores.length > 0) {
                attackScores.add(scores[row], label, part);
            }
            if (width > 0) {
                addProbabilities(
                        shares, row * width, width, label, position % strides[label] == 0 ? part : Ranking.NO_PART);
            }
            // The answer unknown has no probability of its own.
            if (answers[row] < width) {
                float confidence = shares[row * width + answers[row]];
                surplus[part][Math.min(CONFIDENCE_BINS - 1, (int) (confidence * CONFIDENCE_BINS))] +=
                        (labelOfAnswer[answers[row]] == label ? 1 : 0) - (double) confidence;
            }
        }
    }

    /** Each distinct row counted once. */
    public ConfusionMatrix rows() {
        return rows.matrix();
    }

    /** Each row counted by its copies. */
    public ConfusionMatrix flows() {
        return flows.matrix();
    }

    public Scorecard scorecard() {
        sort();
        Scorecard whole = scorecard(Ranking.NO_PART);
        ConfusionMatrix allRows = rows();
        ConfusionMatrix allFlows = flows();
        Metric[] metrics = Metric.values();
        List<double[]> parts = Parallel.map(byPart.size(), part -> {
            Scorecard card = scorecard(part);
            ConfusionMatrix ownRows = allRows.minus(byPart.get(part)[0].matrix());
            ConfusionMatrix ownFlows = allFlows.minus(byPart.get(part)[1].matrix());
            return Arrays.stream(metrics)
                    .mapToDouble(metric -> card.of(metric, ownRows, ownFlows))
                    .toArray();
        });
        Map<String, double[]> replicates = new LinkedHashMap<>();
        IntStream.range(0, parts.isEmpty() ? 0 : metrics.length).forEach(metric -> {
            double[] values = parts.stream().mapToDouble(part -> part[metric]).toArray();
            if (Arrays.stream(values).allMatch(Double::isFinite)) {
                replicates.put(metrics[metric].toString(), values);
            }
        });
        return new Scorecard(whole.scores(), whole.detection(), replicates);
    }

    /** The curve of each class that the model knows and the rows hold. */
    public Map<String, PrecisionRecall> curves() {
        sort();
        Map<String, PrecisionRecall> curves = new LinkedHashMap<>();
        Arrays.stream(labelOfAnswer)
                .filter(label -> hasProbabilities && label >= 0 && sizes[label] > 0)
                .forEach(label -> curves.put(
                        schema.classes().get(label), probabilities[label].curve(label, weights, Ranking.NO_PART)));
        return curves;
    }

    private void addProbabilities(float[] shares, int at, int width, int label, int part) {
        for (int answer = 0; answer < width && part != Ranking.NO_PART; answer++) {
            if (labelOfAnswer[answer] >= 0) {
                probabilities[labelOfAnswer[answer]].add(shares[at + answer], label, part);
            }
        }
    }

    private void sort() {
        if (!sorted) {
            Parallel.forEach(sizes.length + 1, i -> {
                if (i == 0) {
                    attackScores.sort();
                } else {
                    probabilities[i - 1].sortDownTo(i - 1);
                }
            });
        }
        sorted = true;
    }

    private Scorecard scorecard(int without) {
        long[] left = IntStream.range(0, sizes.length)
                .mapToLong(label -> sizes[label] - (without == Ranking.NO_PART ? 0 : partSizes[without][label]))
                .toArray();
        Map<String, Double> scores = new LinkedHashMap<>();
        Map<String, Scorecard.Detection> detection = new LinkedHashMap<>();
        int benign = schema.benignLabel();
        if (hasAttackScores && benign >= 0 && left[benign] > 0) {
            long[] loose = attackScores.above(benign, left[benign] / 100, sizes.length, without);
            long[] strict = attackScores.above(benign, left[benign] / 1000, sizes.length, without);
            IntStream.range(0, sizes.length)
                    .filter(label -> label != benign && left[label] > 0)
                    .forEach(label -> detection.put(
                            schema.classes().get(label),
                            new Scorecard.Detection(
                                    loose[label] / (double) left[label], strict[label] / (double) left[label])));
            scores.put(Metric.ROC_AUC.toString(), attackScores.areaUnderRoc(benign, without));
            putMeans(scores, Metric.DETECTION_AT_1PCT, Metric.DETECTION_AT_01PCT, detection.values());
            Map<String, Scorecard.Detection> unseen = new LinkedHashMap<>(detection);
            trained.forEach(unseen::remove);
            putMeans(scores, Metric.UNSEEN_AT_1PCT, Metric.UNSEEN_AT_01PCT, unseen.values());
        }
        if (hasProbabilities) {
            scores.put(Metric.AVERAGE_PRECISION.toString(), averagePrecision(left, without));
            scores.put(
                    Metric.CALIBRATION_ERROR.toString(),
                    confidenceGaps(without) / Arrays.stream(left).sum());
        }
        scores.values().removeIf(score -> score.isNaN());
        return new Scorecard(scores, detection, Map.of());
    }

    /** A class that the model does not know has the same probability in every row, and so its share as its precision. */
    private double averagePrecision(long[] left, int without) {
        double all = Arrays.stream(left).sum();
        return IntStream.range(0, sizes.length)
                .filter(label -> left[label] > 0)
                .mapToDouble(label -> known.contains(schema.classes().get(label))
                        ? probabilities[label].curve(label, weights, without).averagePrecision()
                        : left[label] / all)
                .average()
                .orElse(Double.NaN);
    }

    private double confidenceGaps(int without) {
        return IntStream.range(0, CONFIDENCE_BINS)
                .mapToDouble(bin -> Math.abs(IntStream.range(0, Scorecard.PARTS)
                        .filter(part -> part != without)
                        .mapToDouble(part -> surplus[part][bin])
                        .sum()))
                .sum();
    }

    private static void putMeans(
            Map<String, Double> scores, Metric loose, Metric strict, Collection<Scorecard.Detection> attacks) {
        attacks.stream()
                .mapToDouble(Scorecard.Detection::atOnePercent)
                .average()
                .ifPresent(mean -> scores.put(loose.toString(), mean));
        attacks.stream()
                .mapToDouble(Scorecard.Detection::atOnePerMille)
                .average()
                .ifPresent(mean -> scores.put(strict.toString(), mean));
    }
}

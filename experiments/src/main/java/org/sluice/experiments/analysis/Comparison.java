package org.sluice.experiments.analysis;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.sluice.core.Lazy;
import org.sluice.core.Seeds;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.core.metrics.Metric;
import org.sluice.core.metrics.Scorecard;
import org.sluice.experiments.measure.Analysis;
import org.sluice.experiments.results.Results;
import org.sluice.experiments.store.CaseRecord;
import org.sluice.experiments.store.DataRecord;
import org.sluice.experiments.store.FitRecord;
import org.sluice.pipelines.inspect.StrongestFeature;

/** A study's models on one dataset: their intervals, and which of them differ. */
public final class Comparison {
    private static final double SIGNIFICANT = 0.05;

    private final Results results;
    private final DataRecord data;
    private final List<String> models;
    private final Map<String, List<FitRecord>> fits = new LinkedHashMap<>();
    private final boolean sameTestRows;
    private final Lazy<Estimates> estimates = new Lazy<>(this::estimate);
    private final Lazy<List<TestedClass>> classes = new Lazy<>(this::findClasses);

    /** Two models, the better first. {@code adjustedP} allows for the other pairs that were tested with it. */
    public record Pair(String better, String worse, Difference difference, double adjustedP) {
        public boolean isSignificant() {
            return adjustedP < SIGNIFICANT;
        }
    }

    /** A class, and its mean number of test rows in the repeats that test it. */
    public record TestedClass(String name, int support, boolean benign) {}

    public Comparison(Results results, DataRecord data) {
        this.results = results;
        this.data = data;
        models = results.ranking(data.name());
        models.forEach(model -> fits.put(model, results.fits(data.name(), model)));
        sameTestRows = results.cases(data.name()).stream()
                                .map(CaseRecord::test)
                                .distinct()
                                .count()
                        == 1
                && fits.values().stream()
                        .flatMap(List::stream)
                        .allMatch(fit -> fit.test().groups() != null);
    }

    public Results results() {
        return results;
    }

    public DataRecord data() {
        return data;
    }

    /** What ranks and tests the models. */
    public Metric metric() {
        return results.study().rankBy();
    }

    /** Best first, by the mean of {@link #metric()}. */
    public List<String> models() {
        return models;
    }

    public String leader() {
        return models.getFirst();
    }

    public List<FitRecord> fits(String model) {
        return Objects.requireNonNull(fits.get(model), model);
    }

    public FitRecord first(String model) {
        return fits(model).getFirst();
    }

    public <R> Optional<R> finding(String model, Analysis<R> analysis) {
        return results.finding(data.name(), model, analysis);
    }

    /** Balanced accuracy in time order; NaN for a model that has none. */
    public double inTimeOrder(String model) {
        return finding(model, Analysis.TIME_ORDER)
                .map(Metric.BALANCED_ACCURACY::of)
                .orElse(Double.NaN);
    }

    /** A sentence on the feature that alone nearly gives the classes away, if there is one. */
    public Optional<String> giveaway() {
        return Optional.ofNullable(results.cases(data.name()).getFirst().strongest())
                .filter(StrongestFeature::givesClassesAway)
                .map(strongest -> strongest.describe() + ". High scores here say little about the models.");
    }

    /** Whether any model has this finding. */
    public boolean has(Analysis<?> analysis) {
        return models.stream().anyMatch(model -> finding(model, analysis).isPresent());
    }

    /** The mean over the repeats on which the score is defined. */
    public double mean(String model, ToDoubleFunction<FitRecord> score) {
        return FitRecord.mean(fits(model), score);
    }

    public double mean(String model, Metric metric) {
        return mean(model, fit -> fit.test().of(metric));
    }

    /** Each model's mean, in the order of {@link #models()}. */
    public double[] means(ToDoubleFunction<FitRecord> score) {
        return models.stream().mapToDouble(model -> mean(model, score)).toArray();
    }

    public double[] ranks(Metric metric) {
        return CompetitionRanks.by(metric, means(fit -> fit.test().of(metric)));
    }

    /** How {@link #interval}, {@link #leads} and {@link #allPairs} were found, in words. */
    public String method() {
        return estimates.get().method();
    }

    /** Of {@link #metric()}. */
    public Interval interval(String model) {
        return estimates.get().interval(models.indexOf(model)).withinUnit();
    }

    /** Wilson's interval for the benign test rows of one split. Copies of a row are one draw. */
    public Interval falseAlarms(String model) {
        double rows = mean(
                model,
                fit -> fit.test().rows().benign() < 0
                        ? 0
                        : (double) fit.test().rows().support(fit.test().rows().benign()));
        return Interval.ofShare(mean(model, Metric.FALSE_ALARM_RATE), Math.round(rows));
    }

    public Interval overRepeats(String model, Metric metric) {
        return pairedT(metric).interval(models.indexOf(model)).withinUnit();
    }

    /** How far the leader is ahead of each other model that has the score, nearest first. */
    public List<Pair> leads() {
        return pairs(1);
    }

    public List<Pair> allPairs() {
        return pairs(models.size());
    }

    /** Each of the {@code best} models against all below it. */
    private List<Pair> pairs(int best) {
        int scored = (int) models.stream()
                .filter(model -> !Double.isNaN(mean(model, metric())))
                .count();
        List<int[]> pairs = IntStream.range(0, best)
                .boxed()
                .flatMap(better -> IntStream.range(better + 1, scored).mapToObj(worse -> new int[] {better, worse}))
                .toList();
        int ahead = metric().higherIsBetter() ? 0 : 1;
        List<Difference> differences = pairs.stream()
                .map(pair -> estimates.get().difference(pair[ahead], pair[1 - ahead]))
                .toList();
        double[] adjusted =
                Difference.holm(differences.stream().mapToDouble(Difference::p).toArray());
        return IntStream.range(0, adjusted.length)
                .mapToObj(i -> new Pair(
                        models.get(pairs.get(i)[0]), models.get(pairs.get(i)[1]), differences.get(i), adjusted[i]))
                .toList();
    }

    private Estimates estimate() {
        if (!sameTestRows) {
            return pairedT(metric());
        } else if (metric().equals(Metric.BALANCED_ACCURACY)) {
            return new RowBootstrap(
                    models.stream()
                            .map(model -> fits(model).stream()
                                    .map(fit ->
                                            Objects.requireNonNull(fit.test().groups()))
                                    .toList())
                            .toList(),
                    Seeds.derive(results.study().seed(), "bootstrap"));
        }
        return new Jackknife(
                models.stream()
                        .map(model -> fits(model).stream()
                                .mapToDouble(fit -> fit.test().of(metric()))
                                .toArray())
                        .toArray(double[][]::new),
                models.stream()
                        .map(model -> IntStream.range(0, Scorecard.PARTS)
                                .mapToDouble(part -> mean(model, fit -> {
                                    double[] replicates = fit.test().scorecard().replicates(metric());
                                    return replicates.length == 0 ? Double.NaN : replicates[part];
                                }))
                                .toArray())
                        .toArray(double[][]::new));
    }

    /** Where a repeat has several cases, such as attacks, the question is how another case would go. */
    private PairedT pairedT(Metric metric) {
        boolean byCase = fits(leader()).size() > results.study().repeats();
        Function<FitRecord, Object> pair = byCase ? FitRecord::caseName : FitRecord::repeat;
        List<Object> pairs = fits(leader()).stream().map(pair).distinct().toList();
        return new PairedT(
                models.stream()
                        .map(model -> pairs.stream()
                                .mapToDouble(own -> mean(
                                        model,
                                        fit -> pair.apply(fit).equals(own)
                                                ? fit.test().of(metric)
                                                : Double.NaN))
                                .toArray())
                        .toArray(double[][]::new),
                byCase ? 0 : testPerTrain(),
                byCase
                        ? "the paired t-test over " + pairs.size() + " cases"
                        : "the corrected paired t-test over " + pairs.size() + " splits");
    }

    /** The classes with test rows, rarest first. */
    public List<TestedClass> classes() {
        return classes.get();
    }

    private List<TestedClass> findClasses() {
        ConfusionMatrix matrix = first(leader()).test().rows();
        return matrix.labels()
                .mapToObj(label -> new TestedClass(
                        matrix.classes().get(label),
                        (int) Math.round(
                                classMean(leader(), matrix.classes().get(label), (rows, own) -> rows.support(own))),
                        label == matrix.benign()))
                .filter(tested -> tested.support() > 0)
                .sorted(Comparator.comparingInt(TestedClass::support).thenComparing(TestedClass::name))
                .toList();
    }

    /** The interval is that of one split's rows: repeats test the same few rows again, and add little to them. */
    public Interval recall(String model, TestedClass tested) {
        return Interval.ofShare(classMean(model, tested.name(), ConfusionMatrix::recall), tested.support());
    }

    /** The mean of a class's score over the repeats that test it. */
    public double classMean(String model, String className, ToDoubleBiFunction<ConfusionMatrix, Integer> score) {
        return mean(model, fit -> {
            ConfusionMatrix matrix = fit.test().rows();
            int label = matrix.classes().indexOf(className);
            return label < 0 || matrix.support(label) == 0 ? Double.NaN : score.applyAsDouble(matrix, label);
        });
    }

    /** With {@code --train-share} the training rows are drawn from a larger pool, whose size sets the overlap. */
    private double testPerTrain() {
        return sameTestRows
                ? 0
                : mean(
                        leader(),
                        fit -> fit.test().rows().total() * results.study().trainShare() / fit.totalTrainRows());
    }
}

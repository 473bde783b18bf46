package org.sluice.baselines.qda;

import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.sluice.baselines.math.Scores;
import org.sluice.core.InputException;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.Algorithm;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.ClassWeights;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** A Gaussian for each class, with its maximum-likelihood covariance shrunk towards a sphere (Friedman 1989). */
public final class Qda implements Algorithm {
    private static final Parameter<Double> REG = Parameter.real(
                    "reg", 0.1, 0, 1, "Each covariance S becomes (1 - reg) S + reg trace(S) / d I")
            .searched("log:1e-6..1:13");
    /** Time grows with the cube of the features, and memory with their square. */
    private static final int MOST_FEATURES = 4096;
    /** Candidates are scored in groups of no more than this many predictions. */
    private static final int MOST_PREDICTIONS = 1 << 24;

    @Override
    public String name() {
        return "qda";
    }

    @Override
    public String summary() {
        return "Quadratic discriminant analysis";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(REG, ClassWeights.POWER, ClassWeights.BENIGN.withDefault(16.0));
    }

    @Override
    public boolean memorises(Settings settings) {
        return false;
    }

    @Override
    public CategoryEncoding categoryEncoding() {
        return CategoryEncoding.ONE_HOT;
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        return new Discriminant(gaussians(train, settings, context), settings.get(REG));
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        double reg = in.readDouble();
        in.require(reg >= 0 && reg <= 1, "reg from 0 to 1");
        return new Discriminant(
                IntStream.range(0, classes)
                        .mapToObj(label -> Gaussian.read(in, features))
                        .toList(),
                reg);
    }

    @Override
    public Set<String> sharedParameters() {
        return Set.of(REG.name());
    }

    @Override
    public void predictCandidates(
            Dataset train,
            Dataset validation,
            List<Settings> candidates,
            FitContext context,
            ObjIntConsumer<int[]> predictions) {
        List<Gaussian> gaussians = gaussians(train, candidates.getFirst(), context);
        int group = Math.clamp(MOST_PREDICTIONS / Math.max(1, validation.rows()), 1, 256);
        for (int first = 0; first < candidates.size(); first += group) {
            double[] regs = candidates.stream()
                    .skip(first)
                    .limit(group)
                    .mapToDouble(settings -> settings.get(REG))
                    .toArray();
            int[][] labels = new int[regs.length][validation.rows()];
            new Posteriors(gaussians, regs)
                    .compute(
                            validation,
                            (reg, row, values, at) -> labels[reg][row] = Scores.best(values, at, gaussians.size()));
            for (int reg = 0; reg < regs.length; reg++) {
                predictions.accept(labels[reg], first + reg);
            }
        }
    }

    private static List<Gaussian> gaussians(Dataset train, Settings settings, FitContext context) {
        if (train.width() > MOST_FEATURES) {
            throw new InputException("qda takes at most " + MOST_FEATURES + " features, and these rows have "
                    + train.width() + ". Drop or select some.");
        }
        float[] weights = ClassWeights.perRow(train, settings);
        List<MeanAndCovariance> moments = MeanAndCovariance.ofEach(train.columns(), train.rowsByClass(), weights);
        double usualVariance = moments.stream()
                .mapToDouble(MeanAndCovariance::meanVariance)
                .filter(variance -> variance > 0)
                .average()
                .orElse(1);
        List<String> points = IntStream.range(0, moments.size())
                .filter(label -> moments.get(label).meanVariance() <= 0)
                .mapToObj(train.classes()::get)
                .toList();
        if (!points.isEmpty()) {
            context.monitor()
                    .note("qda gives the other classes' mean variance to those with one distinct row: "
                            + String.join(", ", points) + ".");
        }
        return Parallel.map(moments.size(), label -> Gaussian.of(moments.get(label), usualVariance));
    }
}

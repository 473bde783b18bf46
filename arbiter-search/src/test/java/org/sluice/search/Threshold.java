package org.sluice.search;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;
import org.sluice.core.learn.Algorithm;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** A learner with a known best setting: it predicts class "high" where x exceeds {@code cut}. */
final class Threshold implements Algorithm {
    static final Parameter<Double> CUT = Parameter.real("cut", 0.1, 0, 1, "").searched("0..1:0.1");
    static final Parameter<Integer> IDLE = Parameter.integer("idle", 0, 0, 10_000, "Changes nothing");
    static final Parameter<Integer> SLEEP = Parameter.integer("sleep", 0, 0, 10_000, "Milliseconds a fit takes");
    static final Parameter<String> MOOD = Parameter.choice(
            "mood", List.of("good", "bad", "greedy"), "A bad fit throws, and a greedy one runs out of memory");

    final AtomicInteger fits = new AtomicInteger();
    final List<Integer> trainingSizes = new CopyOnWriteArrayList<>();
    private final Set<String> shared;

    Threshold(String... shared) {
        this.shared = Set.of(shared);
    }

    /** x runs evenly over [0, 1), and the class turns at 0.6. */
    static Dataset rows(int count) {
        float[] x = new float[count];
        int[] labels = new int[count];
        for (int row = 0; row < count; row++) {
            x[row] = (row + 0.5f) / count;
            labels[row] = x[row] > 0.6 ? 0 : 1;
        }
        return Dataset.of(
                new Schema(List.of(Feature.number("x")), List.of("high", "low"), "low", Map.of()),
                new float[][] {x},
                labels);
    }

    @Override
    public String name() {
        return "threshold";
    }

    @Override
    public String summary() {
        return "";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(CUT, IDLE, SLEEP, MOOD);
    }

    @Override
    public CategoryEncoding categoryEncoding() {
        return CategoryEncoding.CODES;
    }

    @Override
    public Set<String> sharedParameters() {
        return shared;
    }

    @Override
    public List<String> path(String parameter, Dataset train, Settings settings, FitContext context) {
        return List.of("0.25", "0.6");
    }

    @Override
    public void predictCandidates(
            Dataset train,
            Dataset validation,
            List<Settings> candidates,
            FitContext context,
            ObjIntConsumer<int[]> predictions) {
        fits.incrementAndGet();
        trainingSizes.add(train.rows());
        LockSupport.parkNanos(candidates.get(0).get(SLEEP) * 1_000_000L);
        if (candidates.get(0).get(MOOD).equals("greedy")) {
            throw new OutOfMemoryError("Failed to allocate");
        }
        if (candidates.get(0).get(MOOD).equals("bad")) {
            throw new IllegalStateException("out of sorts");
        }
        for (int i = 0; i < candidates.size(); i++) {
            double cut = candidates.get(i).get(CUT);
            predictions.accept(
                    IntStream.range(0, validation.rows())
                            .map(row -> validation.value(row, 0) > cut ? 0 : 1)
                            .toArray(),
                    i);
        }
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        throw new UnsupportedOperationException("A search only predicts candidates");
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        throw new UnsupportedOperationException("A search stores no model");
    }
}

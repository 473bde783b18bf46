package org.sluice.experiments.device;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.sluice.baselines.tree.Cart;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.CardProof;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.learn.Algorithm;
import org.sluice.core.learn.CategoryEncoding;
import org.sluice.core.learn.Classifier;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.ModelInput;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/** A tree that asks for XGBoost's card, which fails for good in the middle of its third fit. */
final class OnADyingCard implements Algorithm {
    private final Algorithm tree = new Cart();
    private final AtomicInteger fitsLeft = new AtomicInteger(3);
    private final CardProof proof = new CardProof("XGBoost", card -> requireAlive(fitsLeft.get()));

    private static void requireAlive(int fitsLeft) {
        if (fitsLeft <= 0) {
            throw new IllegalStateException("it fell off the bus");
        }
    }

    @Override
    public String name() {
        return "dying";
    }

    @Override
    public String summary() {
        return tree.summary();
    }

    @Override
    public List<Parameter<?>> parameters() {
        return tree.parameters();
    }

    @Override
    public CategoryEncoding categoryEncoding() {
        return tree.categoryEncoding();
    }

    @Override
    public Engine engine(Settings settings) {
        return Engine.XGBOOST;
    }

    @Override
    public void start(Settings settings, Device device) {
        proof.require(device);
    }

    @Override
    public Classifier fit(Dataset train, Settings settings, FitContext context) {
        return proof.watch(context.device(), () -> {
            if (context.device().isGpu()) {
                requireAlive(fitsLeft.decrementAndGet());
            }
            return tree.fit(train, settings, context);
        });
    }

    @Override
    public Classifier read(ModelInput in, int features, int classes) {
        return tree.read(in, features, classes);
    }
}

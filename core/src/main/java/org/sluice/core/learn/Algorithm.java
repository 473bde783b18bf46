package org.sluice.core.learn;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Device;
import org.sluice.core.device.Engine;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;

/**
 * A kind of model. To add one, implement this and name the class in {@code
 * META-INF/services/org.sluice.core.learn.Algorithm}. Users reach it through {@link Learner}.
 *
 * <p>Training rows arrive dense and finite, with at least one feature and two classes, and every class has rows. After
 * the default preparation numbers lie in [0, 1].
 */
public interface Algorithm {
    /** The name in {@code --models}: up to 60 letters, digits, - and _. Letter case makes no difference. */
    String name();

    /** One line for help. */
    String summary();

    List<Parameter<?>> parameters();

    CategoryEncoding categoryEncoding();

    /** The same rows, settings and seed must give the same classifier on any number of threads. */
    Classifier fit(Dataset train, Settings settings, FitContext context);

    /** Reads what {@link Classifier#write} wrote. Check it with {@link ModelInput#require}: the file may be damaged. */
    Classifier read(ModelInput in, int features, int classes);

    /** Whether a study that names no models has this one. A slow model, or one that needs a setting, runs when named. */
    default boolean runsByDefault() {
        return true;
    }

    /**
     * Whether it learns what benign rows look like, and nothing of attacks. Neither it nor its preparation then sees another
     * row. Its two classes are the benign one and {@link org.sluice.core.data.Schema#UNKNOWN}, which has no rows.
     */
    default boolean learnsFromBenignRowsOnly() {
        return false;
    }

    /** What the user must still give before a fit, as a message, if a search sets the {@code searched} parameters. */
    default Optional<String> lacks(Settings settings, Set<String> searched) {
        return Optional.empty();
    }

    /**
     * Whether a model is much surer of its own training rows than of new ones, as trees and neighbours are. Its probabilities
     * are then calibrated by one more, smaller fit.
     */
    default boolean memorises(Settings settings) {
        return true;
    }

    default Engine engine(Settings settings) {
        return Engine.JAVA;
    }

    /** Loads native code, so that a timed fit need not. */
    default void start(Settings settings, Device device) {}

    /** Values of a parameter that are worth trying on these rows, which a search space asks for with {@code path}. */
    default List<String> path(String parameter, Dataset train, Settings settings, FitContext context) {
        throw new InputException(
                settings.owner() + "." + parameter + " has no path. Give its values as a list or a range.");
    }

    /** The parameters whose values can all be scored from one fit. */
    default Set<String> sharedParameters() {
        return Set.of();
    }

    /**
     * Predicts {@code validation} for candidates that differ only in {@link #sharedParameters()}. Each must get exactly
     * what a fit of its own would predict: the first class of highest probability.
     *
     * @param predictions takes a label for each validation row, and the candidate's index. It may be called in any
     *     order and from several threads, and does not keep the array
     */
    default void predictCandidates(
            Dataset train,
            Dataset validation,
            List<Settings> candidates,
            FitContext context,
            ObjIntConsumer<int[]> predictions) {
        for (int i = 0; i < candidates.size(); i++) {
            float[] values = fit(train, candidates.get(i), context).probabilities(validation);
            predictions.accept(new Probabilities(train.classes(), values).mostProbable(), i);
        }
    }
}

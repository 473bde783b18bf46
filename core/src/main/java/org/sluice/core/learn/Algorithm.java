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
    /** {@return the name in {@code --models}: up to 60 letters, digits, - and _} Letter case makes no difference. */
    String name();

    /** {@return one line for help} */
    String summary();

    /** {@return all that shapes a model} Help, {@code --set}, YAML and searches follow from this list. */
    List<Parameter<?>> parameters();

    /** {@return how its rows should hold categories} */
    CategoryEncoding categoryEncoding();

    /**
     * Learns a classifier. The same rows, settings and seed must give the same one on any number of threads.
     *
     * @param train prepared rows: dense, finite and of at least two classes
     * @param settings a value for each parameter
     * @param context the seed, device and monitor of the fit
     * @return what it learned
     */
    Classifier fit(Dataset train, Settings settings, FitContext context);

    /**
     * Reads what {@link Classifier#write} wrote. Check it with {@link ModelInput#require}: the file may be damaged.
     *
     * @param in the model file being read
     * @param features the number of features that it was fitted on
     * @param classes the number of classes
     * @return a classifier that predicts as the saved one did
     */
    Classifier read(ModelInput in, int features, int classes);

    /**
     * {@return whether a study that names no models has this one} A slow model, or one that needs a setting, runs when
     * named.
     */
    default boolean runsByDefault() {
        return true;
    }

    /**
     * {@return whether it learns what benign rows look like, and nothing of attacks} Neither it nor its preparation
     * then sees another row. Its two classes are the benign one and {@link org.sluice.core.data.Schema#UNKNOWN}, which
     * has no rows.
     */
    default boolean learnsFromBenignRowsOnly() {
        return false;
    }

    /**
     * {@return what the user must still give before a fit, as a message; empty if nothing}
     * @param settings a value for each parameter
     * @param searched the parameters that a search will set
     */
    default Optional<String> lacks(Settings settings, Set<String> searched) {
        return Optional.empty();
    }

    /**
     * {@return whether a model is much surer of its own training rows than of new ones, as trees and neighbours are}
     * Its probabilities are then calibrated by one more, smaller fit.
     * @param settings a value for each parameter
     */
    default boolean memorises(Settings settings) {
        return true;
    }

    /**
     * {@return what does its arithmetic, which decides the GPUs that it can get}
     * @param settings a value for each parameter
     */
    default Engine engine(Settings settings) {
        return Engine.JAVA;
    }

    /**
     * Loads native code, so that a timed fit need not.
     *
     * @param settings a value for each parameter
     * @param device where the fit will run
     */
    default void start(Settings settings, Device device) {}

    /**
     * {@return values of a parameter that are worth trying on these rows, which a search space asks for with {@code
     * path}}
     * @param parameter the parameter's name
     * @param train the training rows
     * @param settings a value for each parameter
     * @param context the seed, device and monitor of the fit
     */
    default List<String> path(String parameter, Dataset train, Settings settings, FitContext context) {
        throw new InputException(
                settings.owner() + "." + parameter + " has no path. Give its values as a list or a range.");
    }

    /** {@return the parameters whose values can all be scored from one fit} */
    default Set<String> sharedParameters() {
        return Set.of();
    }

    /**
     * Predicts {@code validation} for candidates that differ only in {@link #sharedParameters()}. Each must get exactly
     * what a fit of its own would predict: the first class of highest probability.
     *
     * @param train prepared training rows
     * @param validation prepared rows to predict
     * @param candidates each candidate's settings
     * @param context the seed, device and monitor of the fit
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

package org.sluice.core.learn;

import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.sluice.core.InputException;
import org.sluice.core.VectorApi;
import org.sluice.core.data.Dataset;

/**
 * A fitted learner, for prepared rows. Immutable and thread-safe.
 *
 * @param learner the algorithm and the settings that it was fitted with
 * @param features the names of the columns that it takes, in order
 * @param classes the classes that it was trained on
 * @param classifier what it learned
 */
public record Model(Learner learner, List<String> features, List<String> classes, Classifier classifier) {

    /**
     * {@return each row's uncalibrated class probabilities}
     * @param rows prepared rows with exactly the model's {@link #features()}
     */
    public Probabilities probabilities(Dataset rows) {
        if (!rows.schema().featureNames().equals(features)) {
            throw new IllegalArgumentException("The model takes the features " + features + ", not "
                    + rows.schema().featureNames());
        }
        Dataset dense = rows.dense();
        dense.requireFinite();
        return probabilitiesOfChecked(dense);
    }

    /**
     * {@return the same for a model inside another one, which has checked the rows already}
     * @param dense dense, finite rows with the model's features
     */
    public Probabilities probabilitiesOfChecked(Dataset dense) {
        return new Probabilities(classes, dense.rows() == 0 ? new float[0] : classifier.probabilities(dense));
    }

    /**
     * Writes the learner, the names and the classifier.
     *
     * @param out the model file being written
     */
    public void write(ModelOutput out) {
        Map<String, String> settings = learner.settings().asText();
        out.writeString(learner.name());
        out.writeStrings(settings.keySet());
        out.writeStrings(settings.values());
        out.writeStrings(features);
        out.writeStrings(classes);
        classifier.write(out);
    }

    /**
     * {@return the model that {@link #write} wrote}
     * @param in the model file being read
     */
    public static Model read(ModelInput in) {
        VectorApi.require();
        Learner learner = readLearner(in);
        List<String> features = in.readStrings();
        List<String> classes = in.readStrings();
        in.require(!classes.isEmpty(), "at least one class");
        Classifier classifier = PriorClassifier.isEnoughFor(features.size(), classes.size())
                ? new PriorClassifier(in.readFloats(classes.size()))
                : learner.algorithm().read(in, features.size(), classes.size());
        return new Model(learner, features, classes, classifier);
    }

    private static Learner readLearner(ModelInput in) {
        String name = in.readString();
        List<String> parameters = in.readStrings();
        List<String> values = in.readStrings();
        in.require(parameters.size() == values.size(), "a value for each parameter");
        try {
            Learner learner = Learner.named(name);
            for (int i = 0; i < values.size(); i++) {
                learner = learner.with(parameters.get(i), values.get(i));
            }
            return learner;
        } catch (InputException e) {
            // A setting may name an algorithm too, as a cascade's filter does.
            UnknownModelException unknown = ExceptionUtils.throwableOfType(e, UnknownModelException.class);
            if (unknown == null) {
                throw e;
            }
            in.require(AlgorithmCatalog.isUsable(unknown.name()), "a model's name");
            throw new InputException("the model needs the plug-in '" + unknown.name()
                    + "'. Put its jar on the class path, or in SLUICE_PLUGINS.");
        }
    }
}

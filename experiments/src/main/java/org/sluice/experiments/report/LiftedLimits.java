package org.sluice.experiments.report;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.learn.Learner;
import org.sluice.core.param.Parameter;
import org.sluice.core.param.Settings;
import org.sluice.core.prepare.Preparation;
import org.sluice.experiments.spec.Entrant;
import org.sluice.experiments.spec.StudySettings;
import org.sluice.pipelines.Recipe;
import tools.jackson.databind.JsonNode;

/** Finds the limits that 0 lifts. A name does not tell: {@code cart.max_depth} is one, and {@code canid.max_depth} is not. */
final class LiftedLimits {
    private static final Pattern SAYS_SO = Pattern.compile("\\b0 (for no limit|keeps all|takes all|drops none)");

    private LiftedLimits() {}

    /** Named as in a model's search. Of a model that is not installed, only the preparation's are known. */
    static Set<String> of(StudySettings study, String model) {
        Stream<String> ofLearner = study.json()
                .path("models")
                .valueStream()
                .map(JsonNode::asString)
                .filter(entry -> Entrant.nameIn(entry).equals(model))
                .map(Entrant::algorithmIn)
                .filter(Learner.names()::contains)
                .flatMap(learner -> in(Learner.named(learner).settings()));
        return Stream.concat(ofLearner, in(Recipe.DEFAULT.settings()).map(name -> Preparation.NAME + "." + name))
                .collect(Collectors.toSet());
    }

    private static Stream<String> in(Settings settings) {
        return settings.parameters().stream()
                .filter(parameter -> SAYS_SO.matcher(parameter.description()).find())
                .map(Parameter::name);
    }
}

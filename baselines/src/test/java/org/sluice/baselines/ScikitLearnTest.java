package org.sluice.baselines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.sluice.baselines.tree.Cart;
import org.sluice.core.Json;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.Learner;
import org.sluice.core.learn.Model;

/** Equality with reference values, which the script beside {@code scikit-learn.json} wrote. */
class ScikitLearnTest {
    private static final Reference REFERENCE =
            Json.read(Path.of("src/test/resources/scikit-learn.json"), Reference.class);

    record Reference(
            String version, float[][] train, int[] labels, float[] weights, float[][] test, List<Case> cases) {}

    record Case(
            String model,
            Map<String, String> settings,
            boolean weighted,
            float[] probabilities,
            double @Nullable [] importances,
            double @Nullable [] alphas) {}

    static Stream<Named<Case>> cases() {
        return REFERENCE.cases().stream().map(expected -> Named.of(expected.model() + expected.settings(), expected));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesTheSameAnswers(Case expected) {
        Dataset plain = Samples.of(REFERENCE.train(), REFERENCE.labels());
        Dataset train = expected.weighted() ? plain.withWeights(REFERENCE.weights()) : plain;
        Dataset test =
                Dataset.unlabelled(train.schema(), REFERENCE.test(), REFERENCE.test()[0].length);
        Learner learner = Learner.named(expected.model()).with(expected.settings());
        Model model = learner.fit(train, 1);
        assertThat(model.probabilities(test).values()).containsExactly(expected.probabilities(), within(1e-5f));
        if (expected.importances() != null) {
            assertThat(model.classifier().featureImportances().orElseThrow())
                    .containsExactly(expected.importances(), within(1e-5));
        }
        if (expected.alphas() != null) {
            assertThat(Cart.alphaPath(train, learner.settings(), 1)).containsExactly(expected.alphas(), within(1e-6));
        }
    }
}

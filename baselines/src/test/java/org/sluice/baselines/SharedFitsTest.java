package org.sluice.baselines;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.sluice.core.data.Dataset;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;

class SharedFitsTest {
    private static final Dataset TRAIN = Samples.noisy(900, 6, 4, 1);
    private static final Dataset VALIDATION = Samples.noisy(4500, 6, 4, 2).heldOut();
    private static final List<Object> DEPTHS = List.of(3, 0, 1, 7);
    private static final List<Object> ALPHAS = List.of(0.002, 0.0005, 0.03);

    static Stream<Arguments> grids() {
        return Stream.of(
                Arguments.of(
                        Learner.named("cart").with("max_features", 0.5),
                        Map.of("max_depth", DEPTHS, "ccp_alpha", List.of(0.001, 0, 0.01))),
                Arguments.of(
                        Learner.named("rf").with("criterion", "entropy"),
                        Map.of("trees", List.of(7, 1, 4), "max_depth", DEPTHS, "ccp_alpha", ALPHAS)),
                Arguments.of(Learner.named("adaboost").with("max_features", "sqrt"), Map.of("trees", List.of(9, 1, 4))),
                Arguments.of(Learner.named("xgboost").with("subsample", 0.7), Map.of("trees", List.of(9, 1, 4))),
                Arguments.of(
                        Learner.named("knn").with("max_rows", 400),
                        Map.of("k", List.of(4, 1, 500), "weights", List.of("uniform", "distance"))),
                Arguments.of(Learner.named("qda"), Map.of("reg", List.of(0, 1e-19, 0.01, 0.5, 0.9, 1))));
    }

    @ParameterizedTest
    @MethodSource("grids")
    void sharedPredictionsEqualThoseOfSeparateFits(Learner learner, Map<String, List<Object>> grid) {
        assertThat(learner.algorithm().sharedParameters()).isEqualTo(grid.keySet());
        List<Learner> candidates = List.of(learner);
        for (Map.Entry<String, List<Object>> axis : new TreeMap<>(grid).entrySet()) {
            candidates = candidates.stream()
                    .flatMap(partial -> axis.getValue().stream().map(value -> partial.with(axis.getKey(), value)))
                    .toList();
        }
        int[][] shared = new int[candidates.size()][];
        learner.predictCandidates(
                TRAIN,
                VALIDATION,
                candidates.stream().map(Learner::settings).toList(),
                FitContext.of(5),
                (labels, candidate) -> shared[candidate] = labels.clone());
        for (int i = 0; i < shared.length; i++) {
            int[] separate =
                    candidates.get(i).fit(TRAIN, 5).probabilities(VALIDATION).mostProbable();
            assertThat(shared[i]).as("%s", candidates.get(i)).isEqualTo(separate);
        }
        assertThat(Arrays.stream(shared).map(Arrays::hashCode).distinct()).hasSizeGreaterThan(2);
    }
}

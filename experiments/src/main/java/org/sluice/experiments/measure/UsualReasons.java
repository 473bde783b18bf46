package org.sluice.experiments.measure;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.data.ClassSamples;
import org.sluice.core.data.Dataset;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.Explanation;
import org.sluice.core.detect.Predictions;
import org.sluice.core.detect.UsualFlow;

/** For each attack, the input columns that most often flag its rows. */
public record UsualReasons(List<Reason> reasons) {
    public static final int ROWS_OF_A_CLASS = 10;
    private static final int REASONS_OF_A_CLASS = 3;

    /** An explanation's work grows with the square of the columns, and a study should not wait for it. */
    private static final long MOST_CELLS = 1 << 27;

    /**
     * One column's part in the alerts on one attack.
     *
     * @param value the usual one among the attack's flagged rows
     * @param usual that of benign rows
     * @param share the mean of its shares
     */
    public record Reason(String attack, String column, String value, String usual, double share) {}

    /** From a few of each attack's flagged rows. None for a detector that cannot explain, or is very wide. */
    public static Optional<UsualReasons> of(Detector detector, Dataset test) {
        long width = detector.input().features().size();
        long affordable =
                MOST_CELLS / Math.max(1, 2 * width * width * test.classes().size());
        if (!detector.canExplain() || affordable == 0) {
            return Optional.empty();
        }

        Dataset rows = ClassSamples.evenlySpaced(test.attackRows(), (int) Math.min(ROWS_OF_A_CLASS, affordable))
                .dense();
        Predictions answers = detector.predict(rows);
        List<Explanation> explanations = detector.explain(rows, answers, Integer.MAX_VALUE);
        Dataset flagged = rows.select(answers.flagged());
        return Optional.of(new UsualReasons(Arrays.stream(flagged.rowsByClass())
                .filter(members -> members.length > 0)
                .flatMap(members -> strongest(
                        flagged.select(members), Arrays.stream(members).mapToObj(explanations::get)))
                .toList()));
    }

    private static Stream<Reason> strongest(Dataset ofAttack, Stream<Explanation> explanations) {
        Map<String, List<Explanation.Reason>> byColumn = explanations
                .flatMap(explanation -> explanation.reasons().stream())
                .collect(Collectors.groupingBy(Explanation.Reason::column, TreeMap::new, Collectors.toList()));
        List<String> names = ofAttack.schema().featureNames();
        return byColumn.values().stream()
                .map(given -> {
                    int column = names.indexOf(given.getFirst().column());
                    return new Reason(
                            ofAttack.classes().get(ofAttack.labels()[0]),
                            names.get(column),
                            UsualFlow.usual(ofAttack.features().get(column), ofAttack.column(column)),
                            given.getFirst().usual(),
                            given.stream()
                                            .mapToDouble(Explanation.Reason::share)
                                            .sum()
                                    / ofAttack.rows());
                })
                .sorted(Comparator.comparingDouble(reason -> -reason.share()))
                .limit(REASONS_OF_A_CLASS);
    }
}

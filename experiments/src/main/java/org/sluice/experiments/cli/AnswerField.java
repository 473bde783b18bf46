package org.sluice.experiments.cli;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sluice.core.data.Schema;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.Explanation;
import org.sluice.core.detect.Predictions;
import org.sluice.experiments.table.Csv;
import org.sluice.pipelines.read.FlowChunk;

/** One column of {@code predict}'s output. */
record AnswerField(String name, Kind kind, Value value) {
    private static final int MILLION = 1_000_000;

    enum Kind {
        /** Its digits, or empty if there is none. */
        NUMBER,
        TEXT,
        /** Text in a table, and a list of objects in JSON. */
        REASONS
    }

    /**
     * What the detector said of a chunk's flows, from its row {@code from} on.
     *
     * @param explanations by row, for the flagged ones, if they were asked for
     */
    record Answers(FlowChunk flows, int from, Predictions predictions, Map<Integer, Explanation> explanations) {
        private static final Explanation NONE = new Explanation(List.of(), OptionalInt.empty());

        Explanation explanation(int row) {
            return explanations.getOrDefault(row, NONE);
        }
    }

    @FunctionalInterface
    interface Value {
        String of(Answers answers, int row);
    }

    static List<AnswerField> verdict(Detector detector) {
        List<String> names = Stream.concat(spelledClasses(detector).stream(), Stream.of(Schema.UNKNOWN))
                .toList();
        return List.of(
                new AnswerField(
                        "row",
                        Kind.NUMBER,
                        (answers, row) -> Long.toString(answers.flows().number(answers.from() + row))),
                new AnswerField(
                        "prediction",
                        Kind.TEXT,
                        (answers, row) -> names.get(answers.predictions().labels()[row])),
                new AnswerField(
                        "confidence",
                        Kind.NUMBER,
                        (answers, row) -> sixPlaces(answers.predictions().confidence(row))));
    }

    static List<AnswerField> probabilities(Detector detector) {
        List<String> classes = spelledClasses(detector);
        Stream<AnswerField> ofClasses = IntStream.range(0, classes.size())
                .mapToObj(label -> new AnswerField(
                        "p_" + classes.get(label),
                        Kind.NUMBER,
                        (answers, row) ->
                                sixPlaces(answers.predictions().probabilities().get(row, label))));
        AnswerField score = new AnswerField("attack_score", Kind.NUMBER, (answers, row) -> {
            float[] scores = answers.predictions().attackScores();
            return scores.length == 0 ? "" : Csv.exact(scores[row]);
        });
        return Stream.concat(ofClasses, Stream.of(score)).toList();
    }

    static List<AnswerField> place() {
        return List.of(
                new AnswerField(
                        "file", Kind.TEXT, (answers, row) -> answers.flows().file(answers.from() + row)),
                new AnswerField(
                        "line",
                        Kind.NUMBER,
                        (answers, row) -> Long.toString(answers.flows().line(answers.from() + row))));
    }

    static List<AnswerField> carried(List<String> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(column -> new AnswerField(
                        columns.get(column),
                        Kind.TEXT,
                        (answers, row) -> answers.flows().carried(answers.from() + row, column)))
                .toList();
    }

    static List<AnswerField> explanation(Detector detector) {
        AnswerField reasons = new AnswerField(
                "reasons",
                Kind.REASONS,
                (answers, row) -> answers.explanation(row).text());
        AnswerField stage = new AnswerField("stage", Kind.NUMBER, (answers, row) -> {
            OptionalInt claimed = answers.explanation(row).stage();
            return claimed.isPresent() ? Integer.toString(claimed.getAsInt()) : "";
        });
        return detector.model().classifier().stages().isEmpty() ? List.of(reasons) : List.of(reasons, stage);
    }

    private static List<String> spelledClasses(Detector detector) {
        return detector.model().classes().stream()
                .map(detector.input()::spelling)
                .toList();
    }

    static String sixPlaces(double probability) {
        return BigDecimal.valueOf(Math.round(probability * MILLION), 6).toPlainString();
    }
}

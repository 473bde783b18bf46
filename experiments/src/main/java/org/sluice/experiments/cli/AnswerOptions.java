package org.sluice.experiments.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Names;
import org.sluice.core.detect.Detector;
import org.sluice.pipelines.table.Cells;
import picocli.CommandLine.Option;

/** What {@code predict} writes, and how. */
final class AnswerOptions {
    @Option(names = "--probabilities", description = "Add each class's probability, and the attack score.")
    boolean probabilities;

    @Option(names = "--alerts", description = "Write only the flagged flows.")
    boolean alerts;

    @Option(
            names = "--columns",
            split = ",",
            paramLabel = "NAME",
            description = "Input columns to carry through, such as addresses and time.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = "--explain",
            paramLabel = "N",
            description = "Add the N input columns that did most to flag a flow.")
    @Nullable
    Integer explain;

    @Option(
            names = "--format",
            paramLabel = "csv|jsonl",
            description = "A table, or a JSON object on each line (default: csv).")
    String format = "csv";

    AnswerFormat format() {
        return Names.constant("format", format, AnswerFormat.class);
    }

    /** Refuses what this detector cannot give. */
    List<AnswerField> fields(Detector detector, boolean severalFiles) {
        List<AnswerField> fields = new ArrayList<>(AnswerField.verdict(detector));
        if (probabilities) {
            fields.addAll(AnswerField.probabilities(detector));
        }
        if (severalFiles) {
            fields.addAll(AnswerField.place());
        }
        fields.addAll(AnswerField.carried(columns));
        if (explain != null) {
            if (explain < 1) {
                throw new InputException("--explain must be at least 1, not " + explain + ".");
            }
            detector.requireExplainable();
            fields.addAll(AnswerField.explanation(detector));
        }
        for (String column : columns) {
            if (Collections.frequency(columns, column) > 1) {
                throw new InputException("--columns names " + Cells.shown(column) + " twice. Name it once.");
            }
            if (fields.stream().filter(field -> field.name().equals(column)).count() > 1) {
                throw new InputException(
                        "--columns names " + Cells.shown(column) + ", but the output has a column of that name already."
                                + " Leave it out, or spell it in another letter case: it is still found.");
            }
        }
        return fields;
    }
}

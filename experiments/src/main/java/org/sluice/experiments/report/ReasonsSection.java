package org.sluice.experiments.report;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.measure.UsualReasons;
import org.sluice.experiments.table.SummaryTable;

/** Why each attack is flagged: the leader's reasons in the open, and the other models' folded. */
record ReasonsSection(Comparison comparison) {
    private record Line(String model, UsualReasons.Reason reason) {}

    List<Section.Block> blocks() {
        Map<Boolean, List<Line>> lines = comparison.models().stream()
                .flatMap(model -> comparison
                        .results()
                        .usualReasons(comparison.data().name(), model)
                        .stream()
                        .flatMap(found -> found.reasons().stream())
                        .map(reason -> new Line(model, reason)))
                .collect(Collectors.partitioningBy(line -> line.model.equals(comparison.leader())));
        return List.of(
                Section.Block.of(table(lines.getOrDefault(true, List.of()), "reasons", "Why each attack is flagged")),
                Section.Block.folded(
                        table(lines.getOrDefault(false, List.of()), "reasons-of-others", "The other models' reasons")));
    }

    private static SummaryTable table(List<Line> lines, String name, String title) {
        return SummaryTable.of(lines)
                .text("model", Line::model)
                .text("attack", line -> line.reason.attack())
                .text("column", line -> line.reason.column())
                .text("its value", line -> line.reason.value())
                .text("benign value", line -> line.reason.usual())
                .number("share", 2, line -> line.reason.share())
                .build(
                        name,
                        title,
                        "The columns that did most to flag up to " + UsualReasons.ROWS_OF_A_CLASS
                                + " test rows of each attack on the first split, with their usual values. An empty value is a missing one.");
    }
}

package org.sluice.experiments.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.sluice.core.metrics.ConfusionMatrix;
import org.sluice.experiments.analysis.Comparison;
import org.sluice.experiments.store.FitRecord;
import org.sluice.experiments.table.SummaryTable;
import org.sluice.pipelines.ReadAccount;

/** What happened to every row and column. */
record AccountSection(Comparison comparison) {
    List<Section.Block> blocks() {
        return List.of(
                Section.Block.of(rows()),
                Section.Block.of(classes()),
                Section.Block.of(notes()),
                Section.Block.folded(columns()),
                Section.Block.folded(files()));
    }

    private SummaryTable rows() {
        ReadAccount data = comparison.data().data();
        ReadAccount test = comparison.data().test();
        FitRecord fit = comparison.first(comparison.leader());
        long tested = fit.test().rows().total();
        boolean kept =
                comparison.results().study().keepsDuplicates(comparison.data().name());
        long merged = kept ? 0 : data.duplicates();
        Map<String, Long> counts = new LinkedHashMap<>();
        data.skippedLines().forEach((kind, lines) -> counts.put("lines skipped: " + kind, lines));
        counts.put("flows read", data.rows());
        if (isEvaluation()) {
            counts.put("duplicates among them, kept", data.duplicates());
        } else {
            counts.put(
                    kept ? "duplicates among them, kept" : "duplicates, merged into their first row",
                    data.duplicates());
            counts.put("training rows", fit.totalTrainRows());
            long unused = data.rows() - merged - fit.totalTrainRows() - (test == null ? tested : 0);
            if (unused > 0) {
                counts.put("rows that this repeat does not use", unused);
            } else if (unused < 0) {
                counts.put("of those duplicates, rows on their own side of the cut", -unused);
            }
        }
        if (test != null) {
            test.skippedLines().forEach((kind, lines) -> counts.put("test lines skipped: " + kind, lines));
        }
        counts.put(test == null ? "test rows" : "test rows, from the test files", tested);
        return SummaryTable.of(List.copyOf(counts.entrySet()))
                .text("what", Map.Entry::getKey)
                .number("count", 0, Map.Entry::getValue)
                .build("rows", "Rows", "On the first repeat.");
    }

    private SummaryTable classes() {
        FitRecord fit = comparison.first(comparison.leader());
        ConfusionMatrix tested = fit.test().rows();
        Map<String, Long> read = comparison.data().data().classes();
        boolean recorded = fit.totalTrainRows() > 0;
        ToDoubleFunction<String> flows = name -> read.getOrDefault(name, 0L);
        return SummaryTable.of(tested.classes().stream()
                        .sorted(Comparator.comparingDouble(flows))
                        .toList())
                .text("class", name -> name)
                .number("flows read", 0, flows)
                .number("training rows", 0, name -> recorded ? fit.trainRows().getOrDefault(name, 0) : Double.NaN)
                .number(
                        "after resampling",
                        0,
                        name -> recorded ? fit.fittedRows().getOrDefault(name, 0) : Double.NaN)
                .number("test rows", 0, name -> tested.support(tested.classes().indexOf(name)))
                .number(
                        "test flows",
                        0,
                        name -> fit.test().flows().support(tested.classes().indexOf(name)))
                .build(
                        "classes",
                        "Classes",
                        "On the first repeat, as " + fit.model()
                                + " had them. A row stands for all the flows that were merged into it.");
    }

    private SummaryTable notes() {
        Stream<String> ofFits = comparison.models().stream().flatMap(model -> comparison.first(model).notes().stream());
        return SummaryTable.of(Stream.concat(comparison.data().notes().stream(), ofFits)
                        .distinct()
                        .toList())
                .text("note", note -> note)
                .build(
                        "notes",
                        "What was left out, capped or assumed",
                        "While reading, and on the first repeat. run.json has the notes of every fit.");
    }

    private SummaryTable columns() {
        ReadAccount data = comparison.data().data();
        List<Map.Entry<String, String>> columns = new ArrayList<>(List.of(Map.entry(data.label(), "the label")));
        data.ignored().forEach((column, reason) -> columns.add(Map.entry(column, "left out: " + reason)));
        data.features().forEach(column -> columns.add(Map.entry(column, "a feature")));
        return SummaryTable.of(columns)
                .text("column", Map.Entry::getKey)
                .text("use", Map.Entry::getValue)
                .build(
                        "columns",
                        "Columns: " + data.features().size() + " features, "
                                + data.ignored().size() + " left out",
                        isEvaluation()
                                ? "As read for the first model that was named. 'sluice describe' lists each model's own."
                                : "As read. The notes name the features that preparation then dropped.");
    }

    private SummaryTable files() {
        return SummaryTable.of(
                        Stream.of(comparison.data().data(), comparison.data().test())
                                .filter(Objects::nonNull)
                                .flatMap(account -> account.files().stream())
                                .toList())
                .text("file", ReadAccount.InputFile::path)
                .text("SHA-256", ReadAccount.InputFile::checksum)
                .number("flows", 0, ReadAccount.InputFile::rows)
                .build("files", "Input files", isEvaluation() ? "All are test files." : "Training files first.");
    }

    private boolean isEvaluation() {
        return comparison.results().study().isEvaluation();
    }
}

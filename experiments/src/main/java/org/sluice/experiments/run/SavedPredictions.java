package org.sluice.experiments.run;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.core.data.Tag;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.Predictions;
import org.sluice.experiments.table.Csv;

/** The file of {@code --save-predictions}: where each test row came from, what it is and what a model took it for. */
final class SavedPredictions {
    private static final List<String> COLUMNS = List.of("row", "file", "line", "copies", "label", "prediction");

    private final CsvWriter csv;
    private final List<String> files;
    private final List<String> known;
    private final Schema trained;

    SavedPredictions(CsvWriter csv, CaseRows on, Detector detector) {
        List<String> classes = detector.model().classes();
        this.csv = csv;
        files = on.tested().testFiles().stream()
                .map(file -> Csv.asText(file.path()))
                .toList();
        trained = on.workload().rows().schema();
        known = detector.answers().stream()
                .map(trained::spelling)
                .map(Csv::asText)
                .toList();
        csv.writeRecord(Stream.concat(
                        COLUMNS.stream(),
                        Stream.concat(
                                classes.stream().map(trained::spelling).map("p_"::concat), Stream.of("attack_score")))
                .toList());
    }

    void add(Dataset chunk, Predictions answers) {
        int[] numbers = CaseRows.numbers(chunk);
        int[] file = Objects.requireNonNull(chunk.tag(Tag.FILE));
        int[] line = Objects.requireNonNull(chunk.tag(Tag.LINE));
        int[] copies = chunk.copies();
        List<String> labels =
                chunk.classes().stream().map(trained::spelling).map(Csv::asText).toList();
        for (int row = 0; row < numbers.length; row++) {
            List<String> cells = new ArrayList<>(List.of(
                    Integer.toString(numbers[row]),
                    files.get(file[row]),
                    Integer.toString(line[row]),
                    Integer.toString(copies[row]),
                    labels.get(chunk.labels()[row]),
                    known.get(answers.labels()[row])));
            for (int label = 0; label < answers.probabilities().classes().size(); label++) {
                cells.add(Csv.exact(answers.probabilities().get(row, label)));
            }
            cells.add(answers.attackScores().length == 0 ? "" : Csv.exact(answers.attackScores()[row]));
            csv.writeRecord(cells);
        }
    }
}

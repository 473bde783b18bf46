package org.sluice.experiments.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.core.data.Tag;
import org.sluice.core.detect.Predictions;
import org.sluice.experiments.table.Csv;

/** Writes predictions as CSV, safe to open in a spreadsheet. */
final class PredictionWriter {
    private static final int MILLION = 1_000_000;

    private final Writer out;
    private final CsvWriter csv;
    private final boolean withProbabilities;
    private final Schema trained;
    private boolean started;

    PredictionWriter(Writer out, Schema trained, boolean withProbabilities) {
        this.out = out;
        this.trained = trained;
        this.withProbabilities = withProbabilities;
        csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    }

    void write(Dataset rows, Predictions predictions) {
        int[] numbers = Objects.requireNonNull(rows.tag(Tag.ROW));
        List<String> classes = predictions.probabilities().classes().stream()
                .map(trained::spelling)
                .toList();
        List<String> names = Stream.concat(classes.stream().map(Csv::asText), Stream.of(Schema.UNKNOWN))
                .toList();
        List<String> extra = withProbabilities ? classes : List.of();
        if (!started) {
            started = true;
            csv.writeRecord(Stream.concat(
                            Stream.of("row", "prediction", "confidence"),
                            Stream.concat(
                                    extra.stream().map(name -> "p_" + name),
                                    withProbabilities ? Stream.of("attack_score") : Stream.empty()))
                    .toList());
        }
        String[] cells = new String[3 + extra.size() + (withProbabilities ? 1 : 0)];
        for (int row = 0; row < predictions.rows(); row++) {
            cells[0] = Integer.toUnsignedString(numbers[row]);
            cells[1] = names.get(predictions.labels()[row]);
            cells[2] = sixPlaces(predictions.confidence(row));
            for (int label = 0; label < extra.size(); label++) {
                cells[3 + label] = sixPlaces(predictions.probabilities().get(row, label));
            }
            if (withProbabilities) {
                cells[cells.length - 1] = predictions.attackScores().length == 0
                        ? ""
                        : Csv.exact(predictions.attackScores()[row]);
            }
            csv.writeRecord(cells);
        }
        flush();
    }

    private void flush() {
        try {
            csv.flush();
            if (out instanceof PrintWriter printer && printer.checkError()) {
                throw new IOException("the reader has gone, or the disk is full");
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write the predictions: " + e.getMessage(), e);
        }
    }

    private static String sixPlaces(float probability) {
        return BigDecimal.valueOf(Math.round(probability * (double) MILLION), 6).toPlainString();
    }
}

package org.sluice.experiments.cli;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.output.BrokenWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.Monitor;
import org.sluice.core.detect.Detector;
import org.sluice.core.learn.Learner;
import org.sluice.experiments.Tables;
import org.sluice.pipelines.Flows;
import org.sluice.pipelines.Recipe;
import org.sluice.pipelines.read.Chunks;
import org.sluice.pipelines.table.DecimalMark;

class PredictionWriterTest {
    @Test
    void aFullDiskIsNoCrash(@TempDir Path folder) throws IOException {
        Path test = Tables.flows(folder.resolve("flows.csv"), 120, 2);
        AnswerOptions options = new AnswerOptions();
        options.format = "jsonl";
        Detector detector = Detector.fit(
                Recipe.DEFAULT, Learner.named("cart"), Flows.read(test).dataset(), 1);
        PredictionWriter writer = new PredictionWriter(
                new BrokenWriter(() -> new IOException("No space left")), detector, options, false);
        try (Chunks flows =
                new Chunks(List.of(test), detector.input(), List.of(), DecimalMark.UNKNOWN, Monitor.SILENT)) {
            assertThatThrownBy(() -> writer.answerAll(flows::next))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessage("Cannot write the predictions: No space left");
        }
    }
}

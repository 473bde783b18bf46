package org.sluice.experiments.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.detect.Detector;
import org.sluice.core.detect.Explanation;
import org.sluice.core.detect.Predictions;
import org.sluice.pipelines.read.FlowChunk;
import tools.jackson.core.exc.JacksonIOException;

/** Answers chunks of flows, and writes each chunk's lines at once. */
final class PredictionWriter {
    /** Waking other threads takes longer than this many rows do. */
    private static final int FEW_ROWS = 8;

    private final Writer out;
    private final Detector detector;
    private final AnswerOptions options;
    private final AnswerFormat format;
    private final List<AnswerField> fields;
    private AnswerFormat.@Nullable LineWriter lines;

    PredictionWriter(Writer out, Detector detector, AnswerOptions options, boolean severalFiles) {
        this.out = out;
        this.detector = detector;
        this.options = options;
        format = options.format();
        fields = options.fields(detector, severalFiles);
    }

    /** Takes chunks until there is none. */
    void answerAll(Supplier<@Nullable FlowChunk> chunks) {
        for (FlowChunk flows = chunks.get(); flows != null; flows = chunks.get()) {
            answer(flows);
        }
    }

    private void answer(FlowChunk flows) {
        int from = 0;
        for (Dataset rows : detector.chunks(flows.rows()).toList()) {
            int first = from;
            write(Parallel.withThreads(
                    rows.rows() <= FEW_ROWS ? 1 : Parallel.threads(), () -> answers(flows, first, rows)));
            from += rows.rows();
        }
    }

    private AnswerField.Answers answers(FlowChunk flows, int from, Dataset rows) {
        Predictions predictions = detector.predict(rows);
        Map<Integer, Explanation> explanations = new HashMap<>();
        int[] flagged = predictions.flagged();
        if (options.explain != null && flagged.length > 0) {
            List<Explanation> found = detector.explain(rows, predictions, options.explain);
            for (int i = 0; i < flagged.length; i++) {
                explanations.put(flagged[i], found.get(i));
            }
        }
        return new AnswerField.Answers(flows, from, predictions, explanations);
    }

    private void write(AnswerField.Answers answers) {
        Predictions predictions = answers.predictions();
        try {
            if (lines == null) {
                lines = format.open(out, fields);
            }
            lines.write(answers, options.alerts ? predictions.flagged() : Indices.range(0, predictions.rows()));
            if (out instanceof PrintWriter printer && printer.checkError()) {
                throw new IOException("the reader has gone, or the disk is full");
            }
        } catch (IOException e) {
            throw cannotWrite(e);
        } catch (JacksonIOException e) {
            throw cannotWrite(Objects.requireNonNull(e.getCause()));
        }
    }

    private static UncheckedIOException cannotWrite(IOException cause) {
        return new UncheckedIOException("Cannot write the predictions: " + cause.getMessage(), cause);
    }
}

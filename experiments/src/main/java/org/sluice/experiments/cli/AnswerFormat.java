package org.sluice.experiments.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.sluice.core.Json;
import org.sluice.core.detect.Explanation;
import org.sluice.experiments.table.Csv;
import tools.jackson.core.JsonGenerator;

/** How {@code predict} writes its lines. */
enum AnswerFormat {
    /** Safe to open in a spreadsheet. */
    CSV {
        @Override
        LineWriter open(Writer out, List<AnswerField> fields) {
            CsvWriter csv = Csv.writer(out);
            csv.writeRecord(
                    fields.stream().map(field -> Csv.asText(field.name())).toList());
            String[] cells = new String[fields.size()];
            return (answers, rows) -> {
                for (int row : rows) {
                    for (int i = 0; i < cells.length; i++) {
                        AnswerField field = fields.get(i);
                        String value = field.value().of(answers, row);
                        cells[i] = field.kind() == AnswerField.Kind.NUMBER ? value : Csv.asText(value);
                    }
                    csv.writeRecord(cells);
                }
                csv.flush();
            };
        }
    },

    JSONL {
        @Override
        LineWriter open(Writer out, List<AnswerField> fields) {
            JsonGenerator json = Json.MAPPER.writer().withRootValueSeparator("").createGenerator(out);
            return (answers, rows) -> {
                for (int row : rows) {
                    json.writeStartObject();
                    for (AnswerField field : fields) {
                        json.writeName(field.name());
                        writeValue(json, field, answers, row);
                    }
                    json.writeEndObject();
                    json.writeRaw('\n');
                }
                json.flush();
            };
        }
    };

    @FunctionalInterface
    interface LineWriter {
        /** Writes a line for each of the rows, and flushes. */
        void write(AnswerField.Answers answers, int[] rows) throws IOException;
    }

    abstract LineWriter open(Writer out, List<AnswerField> fields);

    private static void writeValue(JsonGenerator json, AnswerField field, AnswerField.Answers answers, int row) {
        if (field.kind() == AnswerField.Kind.REASONS) {
            writeReasons(json, answers.explanation(row));
            return;
        }
        String value = field.value().of(answers, row);
        if (field.kind() == AnswerField.Kind.TEXT) {
            json.writeString(value);
        } else if (value.isEmpty()) {
            json.writeNull();
        } else {
            // JSON has no infinity, but its readers take this for one.
            json.writeNumber(value.replace("Infinity", "1e999"));
        }
    }

    private static void writeReasons(JsonGenerator json, Explanation explanation) {
        json.writeStartArray();
        for (Explanation.Reason reason : explanation.reasons()) {
            json.writeStartObject();
            json.writeStringProperty("column", reason.column());
            json.writeStringProperty("value", reason.value());
            json.writeStringProperty("usual", reason.usual());
            json.writeName("share");
            json.writeNumber(AnswerField.sixPlaces(reason.share()));
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}

package org.sluice.experiments.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.sluice.core.Json;
import org.sluice.core.detect.Explanation;
import org.sluice.experiments.table.Csv;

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
        LineWriter open(Writer out, List<AnswerField> fields) throws IOException {
            JsonGenerator json = Json.MAPPER.getFactory().createGenerator(out).setRootValueSeparator(null);
            return (answers, rows) -> {
                for (int row : rows) {
                    json.writeStartObject();
                    for (AnswerField field : fields) {
                        json.writeFieldName(field.name());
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

    abstract LineWriter open(Writer out, List<AnswerField> fields) throws IOException;

    private static void writeValue(JsonGenerator json, AnswerField field, AnswerField.Answers answers, int row)
            throws IOException {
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

    private static void writeReasons(JsonGenerator json, Explanation explanation) throws IOException {
        json.writeStartArray();
        for (Explanation.Reason reason : explanation.reasons()) {
            json.writeStartObject();
            json.writeStringField("column", reason.column());
            json.writeStringField("value", reason.value());
            json.writeStringField("usual", reason.usual());
            json.writeFieldName("share");
            json.writeNumber(AnswerField.sixPlaces(reason.share()));
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}

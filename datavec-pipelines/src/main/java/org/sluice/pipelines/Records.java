package org.sluice.pipelines;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.datavec.api.records.reader.RecordReader;
import org.datavec.api.writable.NDArrayWritable;
import org.datavec.api.writable.NullWritable;
import org.datavec.api.writable.Writable;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.dataset.ViewIterator;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;
import org.sluice.core.AtomicFiles;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.device.Nd4jBatches;

/** Brings rows in from any DataVec {@link RecordReader}, and takes prepared rows out to DL4J. */
public final class Records {
    private Records() {}

    /**
     * Reads an initialised reader to its end, by the same rules as a file with these column names.
     *
     * @param reader the source of the records
     * @param columns a name for each of a record's values
     * @param options how to read them
     * @param monitor gets progress, and notes on anything left out or assumed
     * @return the records as flows
     */
    public static Flows read(RecordReader reader, List<String> columns, ReadOptions options, Monitor monitor) {
        Path file = Uncheck.get(() -> Files.createTempFile("records", ".csv"));
        try {
            write(reader, columns, file);
            return Flows.read(List.of(file), options, monitor);
        } finally {
            Uncheck.run(() -> Files.delete(file));
        }
    }

    /**
     * Writes an initialised reader's records to a new CSV file. A study needs one, to resume and to reach a cluster.
     *
     * @param reader the source of the records
     * @param columns a name for each of a record's values
     * @param file must not exist yet
     * @return that file
     */
    public static Path save(RecordReader reader, List<String> columns, Path file) {
        if (Files.exists(file)) {
            throw new InputException(file + " already exists. Choose another file for the records.");
        }
        write(reader, columns, file);
        return file;
    }

    /**
     * {@return prepared rows in batches and in order, with one-hot labels in the order of their classes} It holds a
     * copy of them.
     * @param prepared labelled, finite rows
     * @param batchRows the most rows in a batch
     */
    public static DataSetIterator batches(Dataset prepared, int batchRows) {
        prepared.requireFinite();
        int classes = prepared.classes().size();
        int[] labels = prepared.labels();
        float[] oneHot = new float[Math.multiplyExact(labels.length, classes)];
        IntStream.range(0, labels.length).forEach(row -> oneHot[row * classes + labels[row]] = 1);
        DataSet all = new DataSet(
                Nd4jBatches.upload(prepared.rowMajor(0, labels.length), labels.length),
                Nd4jBatches.upload(oneHot, labels.length));
        return new ViewIterator(all, batchRows) {
            @Override
            public List<String> getLabels() {
                return prepared.classes();
            }
        };
    }

    private static void write(RecordReader reader, List<String> columns, Path file) {
        AtomicFiles.write(file, out -> {
            try (CsvWriter csv = CsvWriter.builder().build(out)) {
                csv.writeRecord(columns);
                for (long number = 1; reader.hasNext(); number++) {
                    List<String> cells =
                            reader.next().stream().flatMap(Records::cells).toList();
                    if (cells.size() != columns.size()) {
                        throw new InputException("Record " + number + " has " + cells.size() + " values for "
                                + columns.size() + " columns.");
                    }
                    csv.writeRecord(cells);
                }
            }
        });
    }

    private static Stream<String> cells(Writable value) {
        return value instanceof NDArrayWritable array
                ? Arrays.stream(array.get().ravel().toDoubleVector()).mapToObj(Double::toString)
                : Stream.of(value instanceof NullWritable ? "" : value.toString());
    }
}

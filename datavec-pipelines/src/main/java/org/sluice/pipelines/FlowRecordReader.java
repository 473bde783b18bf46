package org.sluice.pipelines;

import java.io.DataInputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.datavec.api.conf.Configuration;
import org.datavec.api.records.Record;
import org.datavec.api.records.metadata.RecordMetaData;
import org.datavec.api.records.reader.BaseRecordReader;
import org.datavec.api.split.InputSplit;
import org.datavec.api.writable.FloatWritable;
import org.datavec.api.writable.Text;
import org.datavec.api.writable.Writable;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.read.Chunks;
import org.sluice.pipelines.read.FlowChunk;
import org.sluice.pipelines.table.DecimalMark;

/**
 * Sluice's parallel reader as a DataVec {@code RecordReader}. A record holds the schema's features in order, categories
 * as text: just what a saved detector's {@code TransformProcess} takes. Labels are not read.
 */
public final class FlowRecordReader extends BaseRecordReader {
    private final Schema input;
    private Configuration configuration = new Configuration();
    private transient @Nullable Chunks chunks;
    private transient @Nullable Dataset chunk;
    private int row;

    /**
     * A reader that has yet to be initialised with its files.
     *
     * @param input the columns to give: a detector's {@code input()}, or a dataset's schema
     */
    public FlowRecordReader(Schema input) {
        this.input = input;
    }

    @Override
    public void initialize(InputSplit split) {
        inputSplit = split;
        reset();
    }

    @Override
    public void initialize(Configuration settings, InputSplit split) {
        configuration = settings;
        initialize(split);
    }

    @Override
    public void reset() {
        close();
        List<Path> paths = Arrays.stream(inputSplit.locations()).map(Path::of).toList();
        chunks = new Chunks(paths, input, List.of(), DecimalMark.UNKNOWN, Monitor.SILENT);
    }

    @Override
    public boolean resetSupported() {
        return true;
    }

    @Override
    public boolean hasNext() {
        if (chunks != null && (chunk == null || row == chunk.rows())) {
            FlowChunk next = chunks.next();
            chunk = next == null ? null : next.rows();
            row = 0;
        }
        return chunk != null;
    }

    @Override
    public List<Writable> next() {
        if (!hasNext()) {
            throw new NoSuchElementException("There are no more flows");
        }
        Dataset rows = Objects.requireNonNull(chunk);
        List<Writable> cells = new ArrayList<>(rows.width());
        for (int j = 0; j < rows.width(); j++) {
            List<String> levels = rows.features().get(j).levels();
            float value = rows.value(row, j);
            cells.add(levels.isEmpty() ? new FloatWritable(value) : new Text(levels.get((int) value)));
        }
        row++;
        invokeListeners(cells);
        return cells;
    }

    @Override
    public boolean batchesSupported() {
        return true;
    }

    @Override
    public List<List<Writable>> next(int count) {
        List<List<Writable>> records = new ArrayList<>();
        while (records.size() < count && hasNext()) {
            records.add(next());
        }
        return records;
    }

    @Override
    public Record nextRecord() {
        return new org.datavec.api.records.impl.Record(next(), null);
    }

    @Override
    public List<String> getLabels() {
        return input.classes();
    }

    @Override
    public List<Writable> record(URI uri, DataInputStream in) {
        throw new UnsupportedOperationException("A flow file holds many records: use initialize and next");
    }

    @Override
    public Record loadFromMetaData(RecordMetaData place) {
        throw new UnsupportedOperationException("Flows are streamed, and cannot be fetched by position");
    }

    @Override
    public List<Record> loadFromMetaData(List<RecordMetaData> places) {
        return places.stream().map(this::loadFromMetaData).toList();
    }

    @Override
    public void setConf(Configuration settings) {
        configuration = settings;
    }

    @Override
    public Configuration getConf() {
        return configuration;
    }

    @Override
    public void close() {
        if (chunks != null) {
            chunks.close();
        }
        chunks = null;
        chunk = null;
    }
}

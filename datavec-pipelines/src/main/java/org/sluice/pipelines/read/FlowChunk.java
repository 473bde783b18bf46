package org.sluice.pipelines.read;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Schema;
import org.sluice.core.data.Tag;

/** Consecutive flows to predict, with the place of each and the cells that it carries along. */
public final class FlowChunk {
    private final Dataset rows;
    private final long[] numbers;
    private final String[] files;
    private final long[] lines;
    private final List<String[]> carried;

    private FlowChunk(Dataset rows, long[] numbers, String[] files, long[] lines, List<String[]> carried) {
        this.rows = rows;
        this.numbers = numbers;
        this.files = files;
        this.lines = lines;
        this.carried = carried;
    }

    /** Without labels, with category levels of their own, and with {@link Tag#ROW}. */
    public Dataset rows() {
        return rows;
    }

    /** The row's place among all the records of the input, from 1. */
    public long number(int row) {
        return numbers[row];
    }

    public String file(int row) {
        return files[row];
    }

    /** The line of its file that the row starts on. */
    public long line(int row) {
        return lines[row];
    }

    /** The row's text in one of the columns that were asked for, by its place among them. */
    public String carried(int row, int column) {
        return carried.get(row)[column];
    }

    /** Numbers the records of an input, and joins its batches into chunks. */
    static final class Joiner {
        private final Schema schema;
        private final List<ReadPlan.Input> inputs;
        private final List<Batch> batches = new ArrayList<>();
        private LongStream.Builder numbers = LongStream.builder();

        /** The records so far, with those that gave no row. */
        private long records;

        Joiner(Schema schema) {
            this.schema = schema;
            inputs = MatchingPlans.inputs(schema);
        }

        void add(Batch batch) {
            int empty = 0;
            for (int row = 0; row < batch.rows; row++) {
                while (empty < batch.emptyRecords.size() && batch.emptyRecords.get(empty) <= row) {
                    empty++;
                }
                numbers.add(records + empty + row + 1);
            }
            records += batch.rows + batch.emptyRecords.size();
            if (batch.rows > 0) {
                batches.add(batch);
            }
        }

        /** A record that gives no row keeps its number. */
        void skipRecord() {
            records++;
        }

        /** The rows added since the last call; null if there are none. */
        @Nullable
        FlowChunk join() {
            if (batches.isEmpty()) {
                return null;
            }
            long[] numbered = numbers.build().toArray();
            int[] tags = new int[numbered.length];
            String[] files = new String[numbered.length];
            long[] lines = new long[numbered.length];
            List<String[]> carried = new ArrayList<>();
            ColumnStore store = new ColumnStore(inputs);
            for (Batch batch : batches) {
                String file = batch.layout.table().source().name();
                for (int row = 0, at = store.rows(); row < batch.rows; row++, at++) {
                    tags[at] = (int) numbered[at];
                    files[at] = file;
                    lines[at] = batch.linesBefore + batch.startLines[row];
                }
                carried.addAll(batch.carried);
                store.add(batch, Indices.range(0, batch.rows));
            }
            batches.clear();
            numbers = LongStream.builder();
            ColumnStore.Joined joined = store.join();
            Dataset rows = Dataset.unlabelled(schema.withFeatures(joined.features()), joined.columns(), store.rows());
            return new FlowChunk(rows.withTag(Tag.ROW, tags), numbered, files, lines, carried);
        }
    }
}

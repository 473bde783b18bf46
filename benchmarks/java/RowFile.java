package org.sluice.benchmarks;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.sluice.core.AtomicFiles;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;

/**
 * Prepared rows as both sides read them, in big-endian 32-bit numbers: the counts of rows, features and classes, then
 * the labels, then each column.
 */
final class RowFile {
    private RowFile() {}

    static void write(Path file, Dataset rows) {
        AtomicFiles.write(file, out -> {
            out.write(ByteBuffer.allocate(12)
                    .putInt(rows.rows())
                    .putInt(rows.width())
                    .putInt(rows.classes().size())
                    .array());
            ByteBuffer buffer = ByteBuffer.allocate(4 * rows.rows());
            buffer.asIntBuffer().put(rows.labels());
            out.write(buffer.array());
            for (int feature = 0; feature < rows.width(); feature++) {
                buffer.asFloatBuffer().put(rows.column(feature));
                out.write(buffer.array());
            }
        });
    }

    /** At most the first {@code mostRows} rows. */
    static Dataset read(Path file, int mostRows) throws IOException {
        try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
            ByteBuffer buffer = ByteBuffer.allocate(4 * in.readInt());
            int[] labels = new int[Math.min(mostRows, buffer.capacity() / 4)];
            float[][] columns = new float[in.readInt()][labels.length];
            List<String> classes = IntStream.range(0, in.readInt())
                    .mapToObj(label -> "class " + (1000 + label))
                    .toList();
            in.readFully(buffer.array());
            buffer.asIntBuffer().get(labels);
            for (float[] column : columns) {
                in.readFully(buffer.array());
                buffer.asFloatBuffer().get(column);
            }
            List<Feature> features = IntStream.range(0, columns.length)
                    .mapToObj(i -> Feature.number("x" + i))
                    .toList();
            return Dataset.of(Schema.of(features, classes), columns, labels);
        }
    }
}

package org.sluice.core.data;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.sluice.core.AtomicFiles;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.core.Parallel;
import tools.jackson.core.JacksonException;

/**
 * Rows as a binary file that many processes map, in place of each parsing the flow files. It holds the length of a JSON
 * header, that header, then little-endian columns of four bytes a row: features, labels, weights if any, and tags.
 */
public final class DatasetFile {
    private static final int FORMAT = 1;

    private record Header(int format, Schema schema, int rows, boolean weighted, List<Tag> tags, boolean heldOut) {
        int columns() {
            return schema.features().size() + (weighted ? 2 : 1) + tags.size();
        }
    }

    private DatasetFile() {}

    /** Writes labelled rows. */
    public static void write(Dataset rows, Path file) {
        List<Tag> tags =
                Arrays.stream(Tag.values()).filter(tag -> rows.tag(tag) != null).toList();
        byte[] header = Json.pretty(
                        new Header(FORMAT, rows.schema(), rows.rows(), rows.isWeighted(), tags, rows.isHeldOut()))
                .getBytes(StandardCharsets.UTF_8);
        ByteBuffer column = buffer(Math.multiplyExact(rows.rows(), Float.BYTES));
        AtomicFiles.write(file, out -> {
            out.write(buffer(Integer.BYTES).putInt(header.length).array());
            out.write(header);
            WritableByteChannel channel = Channels.newChannel(out);
            for (int feature = 0; feature < rows.width(); feature++) {
                column.clear().asFloatBuffer().put(rows.column(feature));
                channel.write(column);
            }
            column.clear().asIntBuffer().put(rows.labels());
            channel.write(column);
            if (rows.isWeighted()) {
                column.clear().asFloatBuffer().put(rows.weights());
                channel.write(column);
            }
            for (Tag tag : tags) {
                column.clear().asIntBuffer().put(rows.tag(tag));
                channel.write(column);
            }
        });
    }

    public static Dataset read(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            int length = map(channel, 0, Integer.BYTES).getInt();
            String json = StandardCharsets.UTF_8
                    .decode(map(channel, Integer.BYTES, length))
                    .toString();
            Header header = Json.MAPPER.readValue(json, Header.class);
            long start = (long) Integer.BYTES + length;
            long size = (long) header.rows * Float.BYTES;
            if (header.format != FORMAT || channel.size() != start + size * header.columns()) {
                throw new IOException("its format or length is wrong");
            }
            List<ByteBuffer> columns = new ArrayList<>();
            while (columns.size() < header.columns()) {
                columns.add(map(channel, start + size * columns.size(), size));
            }
            return assemble(header, columns);
        } catch (IOException | JacksonException | IllegalArgumentException e) {
            throw new InputException("Cannot read " + file + " (" + e + "). Delete it, and submit again.", e);
        }
    }

    private static Dataset assemble(Header header, List<ByteBuffer> columns) {
        int width = header.schema.features().size();
        float[][] features =
                Parallel.map(width, feature -> floats(columns.get(feature))).toArray(float[][]::new);
        Iterator<ByteBuffer> rest = columns.listIterator(width);
        Dataset rows = Dataset.of(header.schema, features, ints(rest.next()));
        if (header.weighted) {
            rows = rows.withWeights(floats(rest.next()));
        }
        for (Tag tag : header.tags) {
            rows = rows.withTag(tag, ints(rest.next()));
        }
        return header.heldOut ? rows.heldOut() : rows;
    }

    private static float[] floats(ByteBuffer column) {
        float[] values = new float[column.remaining() / Float.BYTES];
        column.asFloatBuffer().get(values);
        return values;
    }

    private static int[] ints(ByteBuffer column) {
        int[] values = new int[column.remaining() / Integer.BYTES];
        column.asIntBuffer().get(values);
        return values;
    }

    private static ByteBuffer map(FileChannel channel, long start, long size) throws IOException {
        return channel.map(FileChannel.MapMode.READ_ONLY, start, size).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}

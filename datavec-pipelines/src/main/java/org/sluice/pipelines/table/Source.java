package org.sluice.pipelines.table;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;

/**
 * Where one table's bytes are.
 *
 * @param entry its name inside the zip file at {@code path}, if that is one
 * @param bytes its size, for progress
 */
public record Source(Path path, @Nullable String entry, long bytes) {
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final byte[] PARQUET = {'P', 'A', 'R', '1'};

    public String name() {
        return entry == null ? path.toString() : path + "!" + entry;
    }

    public InputException unreadable(Exception cause) {
        if (cause instanceof AccessDeniedException) {
            return new InputException("Cannot read " + name() + ": permission denied.", cause);
        }
        return new InputException(
                "Cannot read " + name() + ": it is truncated or damaged (" + cause.getMessage()
                        + "). Download or copy it again.",
                cause);
    }

    boolean isParquet() throws IOException {
        try (InputStream in = new BufferedInputStream(stored(bytes -> {}))) {
            return startsWith(in, PARQUET);
        }
    }

    /** The table as UTF-8, unpacked and without a byte-order mark. */
    InputStream text(LongConsumer progress) throws IOException {
        InputStream packed = new BufferedInputStream(stored(progress));
        try {
            BOMInputStream in = BOMInputStream.builder()
                    .setInputStream(startsWith(packed, GZIP) ? new GZIPInputStream(packed, 1 << 16) : packed)
                    .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                    .get();
            if (!in.hasBOM() || in.hasBOM(ByteOrderMark.UTF_8)) {
                return in;
            }
            return ReaderInputStream.builder()
                    .setReader(new InputStreamReader(in, in.getBOMCharsetName()))
                    .setCharset(StandardCharsets.UTF_8)
                    .get();
        } catch (IOException e) {
            packed.close();
            throw e;
        }
    }

    static boolean startsWith(InputStream buffered, byte[] magic) throws IOException {
        buffered.mark(magic.length);
        byte[] start = buffered.readNBytes(magic.length);
        buffered.reset();
        return Arrays.equals(start, magic);
    }

    InputStream stored(LongConsumer progress) throws IOException {
        return new ProxyInputStream(entry == null ? Files.newInputStream(path) : zipped(entry)) {
            @Override
            protected void afterRead(int count) {
                progress.accept(Math.max(count, 0));
            }
        };
    }

    /** ZipFile does not verify an entry's checksum by itself. */
    private InputStream zipped(String name) throws IOException {
        ZipFile zip = Sources.openZip(path);
        ZipEntry found = zip.getEntry(name);
        CRC32 checksum = new CRC32();
        return new ProxyInputStream(new CheckedInputStream(zip.getInputStream(found), checksum)) {
            @Override
            protected void afterRead(int count) throws IOException {
                if (count < 0 && checksum.getValue() != found.getCrc()) {
                    throw new ZipException("wrong checksum");
                }
            }

            @Override
            public void close() throws IOException {
                zip.close();
            }
        };
    }
}

package org.sluice.pipelines.table;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;

/** Where one table's bytes are: in a file, or in a member of an archive. */
public final class Source {
    private final Path path;
    private final @Nullable String entry;
    private final long bytes;
    private final IOSupplier<InputStream> stored;
    private final Map<String, String> partitions;
    private @Nullable Path seekable;

    private Source(
            Path path,
            @Nullable String entry,
            long bytes,
            IOSupplier<InputStream> stored,
            Map<String, String> partitions) {
        this.path = path;
        this.entry = entry;
        this.bytes = bytes;
        this.stored = stored;
        this.partitions = partitions;
    }

    static Source of(Path file, Map<String, String> partitions) throws IOException {
        return new Source(file, null, Files.size(file), () -> Files.newInputStream(file), partitions);
    }

    /**
     * {@return a source without bytes, for rows that are in no file}
     * @param name what messages call it
     */
    public static Source named(String name) {
        return of(name, InputStream::nullInputStream);
    }

    /**
     * {@return a source of bytes that are in no file}
     * @param name what messages call it
     * @param content opens the bytes afresh at each call
     */
    public static Source of(String name, IOSupplier<InputStream> content) {
        return new Source(Path.of(name), null, 0, content, Map.of());
    }

    Source member(String name, long size, IOSupplier<InputStream> content) {
        Map<String, String> all = new LinkedHashMap<>(partitions);
        all.putAll(Partitions.in(name));
        return new Source(path, entry == null ? name : entry + "!" + name, size, content, all);
    }

    /** {@return the file on disk: the table's own, or the archive that holds it} */
    public Path path() {
        return path;
    }

    /** {@return its name inside the archive at {@link #path()}, if that is one} */
    public @Nullable String entry() {
        return entry;
    }

    /** {@return its size, for progress} */
    public long bytes() {
        return bytes;
    }

    /** {@return what messages call it: the path, or {@code FILE!ENTRY}} */
    public String name() {
        return entry == null ? path.toString() : path + "!" + entry;
    }

    /** The columns that its folders' names stand for, and their values. */
    Map<String, String> partitions() {
        return partitions;
    }

    /**
     * {@return the fault to throw when its bytes cannot be read}
     * @param cause what went wrong
     */
    public InputException unreadable(Exception cause) {
        return unreadable(name(), cause);
    }

    static InputException unreadable(String name, Exception cause) {
        if (cause instanceof AccessDeniedException) {
            return new InputException("Cannot read " + name + ": permission denied.", cause);
        }
        return new InputException(
                "Cannot read " + name + ": it is truncated or damaged ("
                        + Objects.requireNonNullElse(cause.getMessage(), "it ends early")
                        + "). Download or copy it again.",
                cause);
    }

    /**
     * {@return the unpacked bytes, for the caller to close}
     * @param progress gets shares of {@link #bytes()}
     * @throws IOException if the bytes cannot be read
     */
    public InputStream open(LongConsumer progress) throws IOException {
        return Compression.unpacked(new ProxyInputStream(stored.get()) {
            @Override
            protected void afterRead(int count) {
                progress.accept(Math.max(count, 0));
            }
        });
    }

    /**
     * {@return the same as UTF-8, without a byte-order mark}
     * @param progress gets shares of {@link #bytes()}
     * @throws IOException if the bytes cannot be read
     */
    public InputStream text(LongConsumer progress) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(open(progress))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        try {
            if (!in.hasBOM() || in.hasBOM(ByteOrderMark.UTF_8)) {
                return in;
            }
            return ReaderInputStream.builder()
                    .setReader(new InputStreamReader(in, Charset.forName(in.getBOMCharsetName())))
                    .setCharset(StandardCharsets.UTF_8)
                    .get();
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /**
     * {@return the unpacked bytes as a file, for readers that jump about: the file itself, or a copy that lasts as long
     * as this}
     * @throws IOException if the bytes cannot be read
     */
    public synchronized Path seekable() throws IOException {
        if (seekable == null) {
            try (InputStream in = new BufferedInputStream(stored.get())) {
                seekable = entry == null && Compression.of(in).isEmpty()
                        ? path
                        : TemporaryCopies.of(this, Compression.unpacked(in));
            }
        }
        return seekable;
    }
}

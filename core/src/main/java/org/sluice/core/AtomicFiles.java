package org.sluice.core;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;

/** Writes a file so that a crash or a full disk leaves the old content or the new, never a part. */
public final class AtomicFiles {
    /** The ending of files still being written. */
    public static final String PARTIAL = ".partial";

    private AtomicFiles() {}

    /** Writes a file's bytes. It may close the stream. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    public static void write(Path file, Content content) {
        replace(file, PARTIAL, partial -> {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial), 1 << 16)) {
                content.writeTo(out);
            }
        });
    }

    /** For a writer that takes a path. That path ends in the file's name, which may tell the writer the format. */
    public static void writeByPath(Path file, Consumer<Path> writer) {
        replace(file, "-" + file.getFileName(), writer::accept);
    }

    private static void replace(Path file, String ending, IOConsumer<Path> writer) {
        Path target = file.toAbsolutePath();
        Path partial = target.resolveSibling("." + UUID.randomUUID() + ending);
        try {
            Files.createDirectories(Objects.requireNonNull(partial.getParent()));
            try {
                writer.accept(partial);
                try (FileChannel written = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                    written.force(false);
                }
                Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file + ": " + e, e);
        }
    }

    public static void writeString(Path file, String text) {
        write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }
}

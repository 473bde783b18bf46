package org.sluice.core;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.Uncheck;
import tools.jackson.core.JacksonException;

/**
 * The record of which files in a folder Sluice wrote, and the only way that it replaces or removes one there. A file is
 * recorded before it appears, and each process appends to a log of its own, so the record survives a kill and needs no
 * lock. A file that somebody has edited since is theirs. Thread-safe.
 */
public final class WrittenFiles {
    private static final String LOGS = ".sluice-written";
    private static final String ANY_CONTENT = "any";

    private final Path root;
    private final Path ownLog;
    private final Map<Path, Set<String>> checksums = new HashMap<>();
    private final Set<Path> inputs = new HashSet<>();
    private long lastStep;

    /**
     * A line of a log. No checksum says that the file was removed.
     *
     * @param step orders the lines of all logs, since the clocks of a cluster's nodes may not
     */
    private record Entry(String file, String checksum, long step) {}

    public WrittenFiles(Path folder) {
        root = absolute(folder);
        ownLog = root.resolve(LOGS).resolve(UUID.randomUUID() + ".log");
        load();
    }

    /** Whether this folder has such a record. */
    public boolean isKept() {
        return Files.isDirectory(root.resolve(LOGS));
    }

    /** These files are being read, so they are neither replaced nor removed, whoever wrote them. */
    public synchronized void protect(Collection<Path> files) {
        files.stream().filter(Files::exists).forEach(file -> inputs.add(real(file)));
    }

    private boolean isProtected(Path file) {
        return Files.exists(file) && inputs.contains(real(file));
    }

    /** Whether Sluice wrote a file at this path, edited since or not. */
    public synchronized boolean isRecorded(Path file) {
        return checksums.containsKey(absolute(file));
    }

    /** Whether nothing is at this path, or what Sluice wrote. */
    public synchronized boolean isReplaceable(Path file) {
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS) || objection(file).isEmpty()) {
            return true;
        }
        // Another process may have written it since the logs were read.
        load();
        return objection(file).isEmpty();
    }

    public synchronized void requireReplaceable(Path file) {
        if (!isReplaceable(file)) {
            throw new InputException(file + objection(file).orElse("") + " Move it, or choose another --out.");
        }
    }

    /** Writes a file atomically. */
    public void write(Path file, AtomicFiles.Content content) {
        requireReplaceable(file);
        AtomicFiles.write(file, out -> {
            MessageDigest digest = DigestUtils.getSha256Digest();
            content.writeTo(new DigestOutputStream(out, digest));
            record(file, HexFormat.of().formatHex(digest.digest()));
        });
    }

    /** Writes text unless the file holds it already, and says whether it did. */
    public boolean write(Path file, String text) {
        if (Files.isRegularFile(file) && Checksums.of(file).equals(Checksums.ofText(text))) {
            return false;
        }
        write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
        return true;
    }

    /** Records a working file that is about to be written in another way. It stays Sluice's whatever it holds. */
    public void claim(Path file) {
        requireReplaceable(file);
        record(file, ANY_CONTENT);
    }

    /** Records a file that Sluice is known to have written, as it is now. */
    public void adopt(Path file) {
        if (Files.isRegularFile(file)) {
            record(file, Checksums.of(file));
        }
    }

    /** Removes those of the recorded files that are chosen and still Sluice's, and the folders that this empties. */
    public synchronized void remove(Predicate<Path> chosen) {
        load();
        for (Path file : checksums.keySet().stream().filter(chosen).sorted().toList()) {
            if (Files.exists(file) && objection(file).isEmpty()) {
                Uncheck.get(() -> Files.deleteIfExists(file));
                Path folder = Objects.requireNonNull(file.getParent());
                while (!folder.equals(root)
                        && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                        && folder.toFile().delete()) {
                    folder = Objects.requireNonNull(folder.getParent());
                }
            }
            if (!Files.exists(file)) {
                record(file, "");
            }
        }
    }

    private synchronized void load() {
        File[] logs = root.resolve(LOGS).toFile().listFiles((folder, name) -> name.endsWith(".log"));
        checksums.clear();
        List.of(Objects.requireNonNullElse(logs, new File[0])).stream()
                .flatMap(log ->
                        new String(Uncheck.get(() -> Files.readAllBytes(log.toPath())), StandardCharsets.UTF_8).lines())
                .flatMap(line -> parse(line).stream())
                .sorted(Comparator.comparingLong(Entry::step))
                .forEachOrdered(this::apply);
    }

    private Optional<String> objection(Path file) {
        if (isProtected(file)) {
            return Optional.of(" is an input, and Sluice would write there.");
        } else if (!isRecorded(file) || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return Optional.of(" already exists, and Sluice did not write it.");
        }
        Set<String> known = checksums.getOrDefault(absolute(file), Set.of());
        return known.contains(ANY_CONTENT) || known.contains(Checksums.of(file))
                ? Optional.empty()
                : Optional.of(" has been changed since Sluice wrote it.");
    }

    private synchronized void record(Path file, String checksum) {
        Entry entry = new Entry(root.relativize(absolute(file)).toString(), checksum, lastStep + 1);
        try {
            Files.createDirectories(root.resolve(LOGS));
            Files.writeString(
                    ownLog,
                    Json.MAPPER.writeValueAsString(entry) + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write to " + root + ": " + e, e);
        }
        apply(entry);
    }

    private void apply(Entry entry) {
        lastStep = Math.max(lastStep, entry.step);
        Path file = root.resolve(entry.file).normalize();
        if (entry.checksum.isEmpty()) {
            checksums.remove(file);
        } else if (file.startsWith(root)) {
            checksums.computeIfAbsent(file, any -> new HashSet<>()).add(entry.checksum);
        }
    }

    /** A line that a full disk cut short stands for a file that never appeared. */
    private static Optional<Entry> parse(String line) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(line, Entry.class))
                    .filter(entry -> entry.file != null && entry.checksum != null);
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    private static Path absolute(Path file) {
        return file.toAbsolutePath().normalize();
    }

    private static Path real(Path file) {
        return Uncheck.get(() -> file.toRealPath());
    }
}

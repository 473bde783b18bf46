package org.sluice.experiments.study;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Json;
import org.sluice.experiments.results.DataRecord;
import org.sluice.experiments.results.ResultsFolder;
import org.sluice.search.Shard;

/**
 * The right to write a study into a folder. It keeps other processes out, and lets a run resume only the same study on
 * the same data. Nothing in the folder changes before the first dataset has been read without fault.
 */
public final class FolderClaim implements AutoCloseable {
    private static final String REMEDY = " Choose another --out, or pass --overwrite to replace it.";

    private final ResultsFolder folder;
    private final Study study;
    private final Shard shard;
    private final boolean overwrite;
    private @Nullable FileChannel lock;
    private boolean resumes;
    private boolean bound;

    public FolderClaim(ResultsFolder folder, Study study, Shard shard, boolean overwrite) {
        this.folder = folder;
        this.study = study;
        this.shard = shard;
        this.overwrite = overwrite;
        if (overwrite && !shard.equals(Shard.ALL)) {
            throw new InputException(
                    "--overwrite with --shard would delete the other shards' work. Choose another --out.");
        }
        if (Files.isRegularFile(folder.path())) {
            throw new InputException(folder.path() + " is a file. --out takes a folder.");
        }
        resumes = holdsThisStudy();
    }

    /** Takes the folder, and ties it to this dataset's content. */
    void bind(DataRecord data) {
        take();
        tie(folder, data);
    }

    /** Whether the work that the folder holds will be kept. */
    public boolean resumes() {
        return resumes;
    }

    /** Takes the folder for this study. */
    public void take() {
        try {
            if (!bound) {
                acquireLock();
                // Another process may have written here before the lock was ours.
                resumes = holdsThisStudy();
                if (!resumes && shard.equals(Shard.ALL)) {
                    clear();
                }
                folder.recordStudy(study);
                bound = true;
            }
        } catch (IOException e) {
            throw new InputException("Cannot write to " + folder.path() + " (" + e + "). Choose another --out.", e);
        }
    }

    /** Ties a study's folder to this dataset's content. */
    public static void tie(ResultsFolder folder, DataRecord data) {
        DataRecord earlier = folder.data(data.name()).orElse(data);
        if (!earlier.checksums().equals(data.checksums())) {
            throw new InputException(folder.path() + " holds work on other data: the files of " + data.name()
                    + " have changed." + REMEDY);
        }
        if (!earlier.isReadLike(data)) {
            throw new InputException(folder.path() + " holds work on another reading of " + data.name()
                    + ": its profile, or Sluice, has changed." + REMEDY);
        }
        folder.recordData(data);
    }

    /** Shares a taken folder among cluster tasks, until the result is closed. It waits for a whole run to leave. */
    public static FileChannel join(ResultsFolder folder) {
        try {
            FileChannel channel = FileChannel.open(folder.lockFile());
            channel.lock(0, 1, true);
            return channel;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot lock " + folder.lockFile() + ": " + e, e);
        }
    }

    @Override
    public void close() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A whole run locks the whole file, and a shard one byte of it. The system frees it however the process ends. */
    private void acquireLock() throws IOException {
        Files.createDirectories(folder.path());
        lock = FileChannel.open(folder.lockFile(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        String busy =
                "Another Sluice process is working in " + folder.path() + ". Wait for it, or choose another --out.";
        try {
            if ((shard.equals(Shard.ALL) ? lock.tryLock() : lock.tryLock(shard.index(), 1, false)) == null) {
                throw new InputException(busy);
            }
        } catch (OverlappingFileLockException e) {
            throw new InputException(busy, e);
        }
    }

    /** Refuses a folder whose content may be neither resumed nor replaced. */
    private boolean holdsThisStudy() {
        if (overwrite) {
            return false;
        }
        Optional<Study> earlier = folder.study();
        if (earlier.isEmpty()) {
            requireNoOutputs();
            return false;
        }
        List<String> differences = differences("", comparable(earlier.get()), comparable(study));
        // A shard cannot tell a study that failed from one whose shards are still at their first fits.
        if (!differences.isEmpty() && (!shard.equals(Shard.ALL) || folder.hasFinishedWork())) {
            throw new InputException(folder.path() + " holds a study with other settings ("
                    + String.join(", ", differences) + ")."
                    + (shard.equals(Shard.ALL) ? REMEDY : " Choose another --out."));
        }
        return differences.isEmpty();
    }

    private void requireNoOutputs() {
        folder.outputs().stream()
                .filter(path -> !path.equals(folder.journalFolder()))
                .filter(Files::exists)
                .findFirst()
                .ifPresent(path -> {
                    throw new InputException(path + " already exists." + REMEDY);
                });
    }

    /** Checksums stand for the data, so files may move. */
    private static JsonNode comparable(Study study) {
        JsonNode tree = Json.MAPPER.valueToTree(study);
        tree.path("datasets").forEach(dataset -> ((ObjectNode) dataset).remove(List.of("data", "test")));
        return tree;
    }

    private static List<String> differences(String key, JsonNode earlier, JsonNode now) {
        if (!earlier.isObject() || !now.isObject()) {
            return earlier.equals(now) ? List.of() : List.of(key);
        }
        return Stream.concat(earlier.propertyStream(), now.propertyStream())
                .map(Map.Entry::getKey)
                .distinct()
                .flatMap(name -> differences(name, earlier.path(name), now.path(name)).stream())
                .limit(5)
                .toList();
    }

    /** Deletes only what Sluice itself writes. */
    private void clear() throws IOException {
        for (Path path : folder.outputs()) {
            if (Files.exists(path)) {
                PathUtils.delete(path);
            }
        }
    }
}

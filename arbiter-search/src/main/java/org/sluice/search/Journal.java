package org.sluice.search;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.sluice.core.Json;

/**
 * Finished units of work, a JSON file each, written atomically. Threads, resumed runs and cluster tasks all share their
 * work through it.
 */
public record Journal(Path folder) {
    /** A journal for one part of the work. */
    public Journal section(String name) {
        return new Journal(folder.resolve(name));
    }

    public boolean has(String unit) {
        return Files.isRegularFile(file(unit));
    }

    public <T> Optional<T> find(String unit, Class<T> type) {
        return has(unit) ? Optional.of(Json.read(file(unit), type)) : Optional.empty();
    }

    public void record(String unit, Object result) {
        Json.write(file(unit), result);
    }

    /** The unit's recorded result, after doing the work if there is none. */
    public <T> T once(String unit, Class<T> type, Supplier<T> work) {
        return find(unit, type).orElseGet(() -> {
            T result = work.get();
            record(unit, result);
            return result;
        });
    }

    private Path file(String unit) {
        return folder.resolve(unit + ".json");
    }
}

package org.sluice.experiments.cli;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.sluice.core.InputException;
import org.sluice.pipelines.Flows;

/** A single file that a command is to write. */
record OutputFile(Path path, boolean overwrite) {
    /** Refuses one of the {@code inputs} or a file within them, a file that exists without leave, and a place that cannot be written. */
    void requireFree(List<Path> inputs) {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            List<Path> folders = inputs.stream().filter(Files::isDirectory).toList();
            if (Files.exists(path)
                    && Stream.concat(
                                    inputs.stream(),
                                    folders.isEmpty() ? Stream.empty() : Flows.filesIn(folders).stream())
                            .anyMatch(
                                    input -> Files.exists(input) && Uncheck.get(() -> Files.isSameFile(input, path)))) {
                throw new InputException(path + " is an input of this command. Choose another --out.");
            }
            if (!overwrite || !Files.isRegularFile(path)) {
                throw new InputException(path + " already exists. Choose another --out"
                        + (Files.isRegularFile(path) ? ", or pass --overwrite." : ", which names a file."));
            }
        }
        Path folder = Objects.requireNonNull(path.toAbsolutePath().getParent());
        while (!Files.exists(folder)) {
            folder = Objects.requireNonNull(folder.getParent());
        }
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new InputException("Cannot write " + path + ": " + folder
                    + " is no folder that you may write in. Choose another --out.");
        }
    }
}

package org.sluice.experiments.slurm;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.data.DatasetFile;
import org.sluice.experiments.results.ResultsFolder;
import org.sluice.experiments.study.DataOptions;
import org.sluice.experiments.study.FolderClaim;
import org.sluice.experiments.study.Plan;
import org.sluice.experiments.study.Workload;
import org.sluice.search.Journal;

/** One dataset, read and cleaned once into binary files on the shared disk. */
record StagedData(ResultsFolder folder, DataOptions options) {
    private static final String SOURCES = "sources";

    /** Reads the flow files. A folder with work on other content refuses them. */
    void write(Plan plan, Monitor monitor) {
        String sources = sources();
        Workload workload = Workload.read(options, plan, monitor);
        FolderClaim.tie(folder, workload.record());
        DatasetFile.write(workload.rows(), rowsFile());
        workload.test().ifPresent(test -> DatasetFile.write(test, testFile()));
        journal().record(SOURCES, sources);
    }

    Workload read() {
        return new Workload(
                DatasetFile.read(rowsFile()),
                options.test.isEmpty() ? Optional.empty() : Optional.of(DatasetFile.read(testFile())),
                folder.data(name()).orElseThrow());
    }

    /** Whether the binary files are there, and the flow files look as they did. */
    boolean isCurrent() {
        return Files.exists(rowsFile())
                && (options.test.isEmpty() || Files.exists(testFile()))
                && journal()
                        .find(SOURCES, String.class)
                        .filter(sources()::equals)
                        .isPresent();
    }

    /** Catches a mistyped path before it has waited in the queue. */
    void requireSources() {
        paths().filter(Files::notExists).findFirst().ifPresent(path -> {
            throw new InputException("There is no file or folder at " + path + ".");
        });
    }

    /** Each source file's path, size and time, which a login node can check without reading it. */
    private String sources() {
        StringBuilder stamps = new StringBuilder();
        for (Path path : paths().filter(Files::exists).toList()) {
            try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
                files.filter(file -> Files.isRegularFile(file) && !file.startsWith(folder.path()))
                        .sorted()
                        .map(Path::toFile)
                        .forEach(file -> stamps.append(file + " " + file.length() + " " + file.lastModified() + "\n"));
            } catch (IOException e) {
                throw new InputException("Cannot read " + path + ": " + e, e);
            }
        }
        return stamps.toString();
    }

    private Stream<Path> paths() {
        return Stream.of(options.data, options.test, options.profile)
                .flatMap(List::stream)
                .map(Path::of);
    }

    private Path rowsFile() {
        return journal().folder().resolve("rows.bin");
    }

    private Path testFile() {
        return journal().folder().resolve("test.bin");
    }

    private Journal journal() {
        return new Journal(folder.journalFolder().resolve("rows-" + name()));
    }

    private String name() {
        return Objects.requireNonNull(options.name);
    }
}

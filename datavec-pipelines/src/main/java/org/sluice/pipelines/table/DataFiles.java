package org.sluice.pipelines.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;

/** Finds the files that may hold tables, without opening any but those named like JSON. */
public final class DataFiles {
    static final String FORMS = "Sluice reads CSV, Zeek logs, JSON lines, ARFF and Parquet, also in gzip, bzip2, xz,"
            + " Zstandard, zip and tar files.";

    /** Some tools start each name in a zip file with {@code ./}, which hides nothing. */
    private static final Pattern HIDDEN = Pattern.compile(
            "(^|[/\\\\])(\\.(?!\\.?[/\\\\])|__MACOSX|_SUCCESS|_(common_)?metadata$|_(started|committed)_\\d+$)");

    private static final Pattern NO_TABLE = Pattern.compile(
            "(^|[/\\\\])(readme|license|licence)[^/\\\\]*$|\\.(md|pdf|html?|ya?ml|xml|names|docx?|xlsx?|png|jpe?g"
                    + "|pcap|pcapng|md5|sha\\d+|py|ipynb|sh|ini|sluice)$",
            Pattern.CASE_INSENSITIVE);

    /** Two lines that each start an object. A JSON document, such as a dataset's description, has at most one. */
    private static final Pattern JSON_LINES = Pattern.compile("\\s*+\\{[^\\r\\n]*\\}[ \\t]*+[\\r\\n]\\s*+\\{");

    private final List<Path> found = new ArrayList<>();
    private final Set<Path> seen = new HashSet<>();
    private final Monitor monitor;

    private DataFiles(Monitor monitor) {
        this.monitor = monitor;
    }

    /** Each file once, in the order given; within a folder, in the order of their names. */
    public static List<Path> in(List<Path> paths, Monitor monitor) {
        DataFiles files = new DataFiles(monitor);
        for (Path path : paths) {
            try {
                files.add(path);
            } catch (IOException e) {
                throw Source.unreadable(path.toString(), e);
            }
        }
        return List.copyOf(files.found);
    }

    private void add(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            addFolder(path);
        } else if (Files.isRegularFile(path)) {
            addFile(path);
        } else if (Files.exists(path)) {
            throw new InputException(
                    path + " is a pipe or device, which cannot be read twice. Save it to a file first.");
        } else if (Files.isSymbolicLink(path)) {
            throw new InputException(
                    path + " is a link to a file that is not there. Fetch that file, or remove the link.");
        } else {
            throw new InputException("There is no file or folder at " + path + ". Check the path.");
        }
    }

    private void addFile(Path file) throws IOException {
        if (seen.add(file.toRealPath())) {
            found.add(file);
        } else {
            monitor.note(file + " was named twice, and is read once.");
        }
    }

    private void addFolder(Path folder) throws IOException {
        // A file is recorded before it appears, so records that are read after the walk know all that it found.
        List<Path> files = visibleFiles(folder);
        boolean hadResults = files.removeIf(new OwnResults(folder)::contains);
        files.removeIf(file -> !mayBeTable(
                folder.toString(), folder.relativize(file).toString(), () -> Source.of(file, Map.of()), monitor));
        if (hadResults) {
            if (files.isEmpty()) {
                throw new InputException(folder
                        + " holds no data files but those that Sluice wrote. To read one of them, name the file.");
            }
            monitor.note("Passed over Sluice's own results in " + folder + ".");
        }
        requireSome(folder.toString(), files);
        for (Path file : files) {
            add(file);
        }
    }

    private static List<Path> visibleFiles(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!isHidden(folder.relativize(file).toString())) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            // Another shard's half-written files are hidden, and may go while the folder is listed.
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (!isHidden(folder.relativize(file).toString())) {
                    throw failure;
                }
                return FileVisitResult.CONTINUE;
            }
        });
        files.sort(null);
        return files;
    }

    private static boolean isHidden(String name) {
        return HIDDEN.matcher(name).find();
    }

    static boolean mayBeTable(String container, String name, IOSupplier<Source> source, Monitor monitor) {
        if (isHidden(name)) {
            return false;
        }
        if (NO_TABLE.matcher(name).find()) {
            monitor.note("Passed over " + name + " in " + container + ": by its name, it is no table.");
            return false;
        }
        if (name.toLowerCase(Locale.ROOT).endsWith(".json")) {
            try (InputStream in = source.get().text(bytes -> {})) {
                if (!JSON_LINES
                        .matcher(new String(in.readNBytes(Limits.LINE_BYTES), StandardCharsets.ISO_8859_1))
                        .lookingAt()) {
                    monitor.note(
                            "Passed over " + name + " in " + container + ": it does not hold lines of JSON objects.");
                    return false;
                }
            } catch (IOException e) {
                throw Source.unreadable(name + " in " + container, e);
            }
        }
        return true;
    }

    static void requireSome(String container, List<?> tables) {
        if (tables.isEmpty()) {
            throw new InputException(container + " holds no data files. " + FORMS);
        }
    }
}

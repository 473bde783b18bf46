package org.sluice.pipelines.table;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;

/** Finds the tables in files, folders and zip files. */
public final class Sources {
    private static final byte[] ZIP = {'P', 'K', 3, 4};
    /** Some tools start each name in a zip file with {@code ./}, which hides nothing. */
    private static final Pattern HIDDEN = Pattern.compile("(^|[/\\\\])(\\.(?!\\.?[/\\\\])|__MACOSX|_SUCCESS)");

    private static final Pattern NO_TABLE = Pattern.compile(
            "(^|[/\\\\])(readme|license|licence)[^/\\\\]*$|\\.(md|pdf|html?|json|ya?ml|xml|names|docx?|xlsx?|png|jpe?g"
                    + "|pcap|pcapng|md5|sha\\d+|py|ipynb|sh|ini|sluice)$",
            Pattern.CASE_INSENSITIVE);

    private final List<Source> found = new ArrayList<>();
    private final Set<Path> seen = new HashSet<>();
    private final Monitor monitor;

    private Sources(Monitor monitor) {
        this.monitor = monitor;
    }

    /** The tables in the order given; within a folder or zip file, in the order of their names. */
    public static List<Source> in(List<Path> paths, Monitor monitor) {
        if (paths.isEmpty()) {
            throw new InputException("No data file was named. Give one with --data.");
        }
        Sources sources = new Sources(monitor);
        for (Path path : paths) {
            try {
                sources.add(path);
            } catch (IOException | UncheckedIOException e) {
                throw new Source(path, null, 0).unreadable(e);
            }
        }
        return List.copyOf(sources.found);
    }

    /** Names that are not marked as UTF-8 may hold any bytes, which only a one-byte charset always accepts. */
    static ZipFile openZip(Path path) throws IOException {
        return new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1);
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

    private void addFolder(Path folder) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            files = all.filter(file -> !Files.isDirectory(file))
                    .sorted()
                    .filter(file -> mayBeTable(folder, folder.relativize(file).toString()))
                    .toList();
        }
        requireSome(folder, files);
        for (Path file : files) {
            add(file);
        }
    }

    private void addFile(Path file) throws IOException {
        if (!seen.add(file.toRealPath())) {
            monitor.note(file + " was named twice, and is read once.");
            return;
        }
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            if (!Source.startsWith(in, ZIP)) {
                found.add(new Source(file, null, Files.size(file)));
                return;
            }
        } catch (IOException e) {
            throw new Source(file, null, 0).unreadable(e);
        }
        try (ZipFile zip = openZip(file)) {
            if (zip.getEntry("[Content_Types].xml") != null || zip.getEntry("mimetype") != null) {
                throw new InputException(file + " is a spreadsheet or document. Save it as CSV.");
            }
            List<Source> entries = zip.stream()
                    .filter(entry -> !entry.isDirectory() && mayBeTable(file, entry.getName()))
                    .map(entry -> new Source(file, entry.getName(), entry.getSize()))
                    .sorted(Comparator.comparing(Source::name))
                    .toList();
            requireSome(file, entries);
            found.addAll(entries);
        } catch (IOException e) {
            throw new Source(file, null, 0).unreadable(e);
        }
    }

    private boolean mayBeTable(Path container, String name) {
        if (HIDDEN.matcher(name).find()) {
            return false;
        }
        if (NO_TABLE.matcher(name).find()) {
            monitor.note("Passed over " + name + " in " + container + ": by its name, it is no table.");
            return false;
        }
        return true;
    }

    private static void requireSome(Path container, List<?> tables) {
        if (tables.isEmpty()) {
            throw new InputException(container + " holds no data files. Sluice reads CSV, gzip, zip and Parquet.");
        }
    }
}

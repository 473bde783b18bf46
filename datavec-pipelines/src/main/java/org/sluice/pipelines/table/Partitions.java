package org.sluice.pipelines.table;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Folders named {@code column=value}, in which Hive, Spark and pyarrow keep a column that they take out of the files. */
final class Partitions {
    private static final Pattern FOLDER = Pattern.compile("(?:^|(?<=[/\\\\]))([^/\\\\=]+)=([^/\\\\]*)[/\\\\]");
    private static final String MISSING = "__HIVE_DEFAULT_PARTITION__";

    /** The deepest path that holds all that were named. Folders above it say where the data is, and nothing of its rows. */
    private @Nullable Path root;

    Partitions(List<Path> named) {
        root = absolute(named.getFirst());
        for (Path path : named) {
            while (root != null && !absolute(path).startsWith(root)) {
                root = root.getParent();
            }
        }
    }

    Map<String, String> of(Path file) {
        return in((root == null ? file : root.relativize(absolute(file))).toString());
    }

    static Map<String, String> in(String path) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Matcher folder = FOLDER.matcher(path); folder.find(); ) {
            values.put(decoded(folder.group(1)), folder.group(2).equals(MISSING) ? "" : decoded(folder.group(2)));
        }
        return values;
    }

    /** A plus, and a percent sign that starts no escape, stand for themselves. */
    private static String decoded(String name) {
        String escaped = name.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
        return Cells.strip(URLDecoder.decode(escaped, StandardCharsets.UTF_8));
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}

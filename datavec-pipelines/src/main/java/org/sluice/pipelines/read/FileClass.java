package org.sluice.pipelines.read;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.sluice.core.InputException;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.Source;

/** The class that a file's name gives all its rows. */
final class FileClass {
    /** Stands where a label column's name would. */
    static final String LABEL = "(file name)";

    /** A list, since a dot may as well be part of a class's name. */
    private static final Pattern EXTENSIONS = Pattern.compile(
            "(?i)(\\.(csv|tsv|txt|dat|data|log|labell?ed|jsonl?|ndjson|arff|parquet|pq|snappy|binetflow|cap"
                    + "|pcap(ng)?(_[a-z]+)?|gz|gzip|bz2|xz|zstd?))+$");

    /** Digits after a letter are a part number too: CICIoMT2024 has {@code ICMP1} to {@code ICMP8}. */
    private static final Pattern PART =
            Pattern.compile("(?i)([-_. ]+(train|test)(ing)?([-_ ]?set)?|([-_. ]+part)?[-_. ]*\\d+| ?\\(\\d+\\))$");

    private FileClass() {}

    /** Whether the files' names are to give the classes, which rules out a label column. */
    static boolean isAskedFor(ReadChoices options) {
        if (options.labelFromFileName() && options.label() != null) {
            throw new InputException(
                    "--label and --label-from-file-name both say where the classes are. Give only one.");
        }
        return options.labelFromFileName();
    }

    static String of(Source source) {
        String file = FilenameUtils.getName(Cells.printable(Objects.requireNonNullElse(source.entry(), source.name())));
        String name = EXTENSIONS.matcher(file).replaceFirst("");
        boolean numbered = false;
        for (Matcher part = PART.matcher(name); part.find() && part.start() > 0; part = PART.matcher(name)) {
            boolean number = part.group(2) == null;
            if (number && numbered) {
                break;
            }
            numbered |= number;
            name = name.substring(0, part.start());
        }
        return name.isEmpty() ? file : name;
    }
}

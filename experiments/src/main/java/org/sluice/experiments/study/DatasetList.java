package org.sluice.experiments.study;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.sluice.core.InputException;

/** Resolves a study's data options into a list of named datasets with absolute paths. */
public final class DatasetList {
    private static final String SYNTHETIC = "synthetic";
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.+ -]{0,99}");
    private static final Pattern ENDINGS =
            Pattern.compile("(\\.(csv|tsv|txt|data|gz|zip|parquet))+$", Pattern.CASE_INSENSITIVE);

    private DatasetList() {}

    static List<DataOptions> of(Study study) {
        if (!study.datasets.isEmpty() && !(study.data.isEmpty() && study.test.isEmpty())) {
            throw new InputException("The study lists datasets, so it cannot take --data or --test as well.");
        }
        List<DataOptions> given =
                !study.datasets.isEmpty() ? study.datasets : study.crossDatasets ? onePerPath(study) : List.of(study);
        List<DataOptions> resolved =
                given.stream().map(dataset -> resolve(dataset, study)).toList();
        if (resolved.stream()
                        .map(dataset -> Objects.requireNonNull(dataset.name).toLowerCase(Locale.ROOT))
                        .distinct()
                        .count()
                < resolved.size()) {
            throw new InputException("Two datasets have the same name. Give each its own with 'name:'.");
        }
        return resolved;
    }

    /**
     * Makes each file or folder of {@code --data} a dataset. Paths that end alike, as {@code a/flows.csv} and
     * {@code b/flows.csv} do, are named with their folders.
     *
     * @param study a study without test files
     * @return a dataset for each path, in order
     */
    public static List<DataOptions> onePerPath(Study study) {
        if (!study.test.isEmpty()) {
            throw new InputException(
                    "With --cross-datasets, --test could belong to any dataset. Give each its own 'test:' in a study's 'datasets'.");
        }
        List<Path> paths = study.data.stream()
                .map(path -> Path.of(path).toAbsolutePath().normalize())
                .toList();
        if (paths.stream().distinct().count() < paths.size()) {
            throw new InputException("--data names a path twice, and here each is a dataset of its own.");
        }
        List<String> names =
                paths.stream().map(path -> nameOf(List.of(path.toString()))).toList();
        return IntStream.range(0, paths.size())
                .mapToObj(i -> {
                    Path path = paths.get(i);
                    DataOptions dataset = new DataOptions();
                    dataset.data = List.of(path.toString());
                    if (names.stream().filter(names.get(i)::equalsIgnoreCase).count() > 1) {
                        dataset.name = nameOf(List.of(path.getParent() + "-" + path.getFileName()));
                    }
                    return dataset;
                })
                .toList();
    }

    private static DataOptions resolve(DataOptions given, Study study) {
        DataOptions dataset = new DataOptions();
        dataset.data = given.data;
        dataset.test = given.test;
        dataset.label = given.label != null ? given.label : study.label;
        dataset.labelFromFileName = given.labelFromFileName || (study.labelFromFileName && given.label == null);
        dataset.decimalMark = given.decimalMark != null ? given.decimalMark : study.decimalMark;
        dataset.benign = given.benign != null ? given.benign : study.benign;
        dataset.classes = given.classes != null ? given.classes : study.classes;
        dataset.drop = given.drop.isEmpty() ? study.drop : given.drop;
        dataset.keep = given.keep.isEmpty() ? study.keep : given.keep;
        dataset.profile = given.profile.isEmpty() ? study.profile : given.profile;
        dataset.keepDuplicates = given.keepDuplicates || study.keepDuplicates;
        dataset.portableFeatures = given.portableFeatures || study.portableFeatures;
        dataset.anchor(Path.of(""));
        dataset.name = given.name != null ? given.name : nameOf(dataset.data);
        if (!NAME.matcher(dataset.name).matches()) {
            throw new InputException(
                    "'" + dataset.name + "' cannot name a dataset. Use letters, digits, spaces and . _ + -");
        }
        if (dataset.data.isEmpty() && !(dataset.test.isEmpty() && dataset.name.equals(SYNTHETIC))) {
            throw new InputException("Dataset '" + dataset.name + "' has no files to train on. Give them with --data.");
        }
        return dataset;
    }

    /** One file's name without its endings, or the name of the folder of the first of several. */
    private static String nameOf(List<String> files) {
        if (files.isEmpty()) {
            return SYNTHETIC;
        }
        Path first = Path.of(files.getFirst());
        Path named = files.size() > 1 && Files.isRegularFile(first) ? Objects.requireNonNull(first.getParent()) : first;
        String name = ENDINGS.matcher(String.valueOf(named.getFileName()))
                .replaceFirst("")
                .replaceAll("^[^\\p{L}\\p{N}]+|[^\\p{L}\\p{N}.+ -]", "_");
        return name.isEmpty() ? "data" : name.substring(0, Math.min(name.length(), 100));
    }
}

package org.sluice.experiments.study;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Names;
import org.sluice.pipelines.ClassLevel;
import org.sluice.pipelines.ReadOptions;
import org.sluice.pipelines.table.DecimalMark;
import picocli.CommandLine.Option;

/** A dataset's files and how to read them. Each field is an option on the command line and a key in YAML. */
public class DataOptions {
    /** What results call this dataset; by default its first file's name. */
    public @Nullable String name;

    /** {@code --data}: flow files, or folders of them. */
    @Option(names = "--data", arity = "1..*", paramLabel = "FILE|DIR", description = "Flow files or folders of them.")
    public List<String> data = new ArrayList<>();

    /** {@code --test}: test files, in place of a split. Every row is scored as given. */
    @Option(
            names = "--test",
            arity = "1..*",
            paramLabel = "FILE|DIR",
            description = "Test files, in place of a split. Every row is scored as given.")
    public List<String> test = new ArrayList<>();

    /** {@code --label}: the label column; null has it found. */
    @Option(names = "--label", paramLabel = "COLUMN", description = "The label column, where Sluice cannot tell.")
    public @Nullable String label;

    /** {@code --label-from-file-name}: each file holds one class, which its name gives. */
    @Option(names = "--label-from-file-name", description = "Each file holds one class, which its name gives.")
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public boolean labelFromFileName;

    /** {@code --benign}: the class that is no attack; null has it found. */
    @Option(
            names = "--benign",
            paramLabel = "CLASS",
            description = "The class that is no attack, where Sluice cannot tell.")
    public @Nullable String benign;

    /** {@code --classes}: {@code fine}, {@code family} or {@code binary}; null keeps them as labelled. */
    @Option(
            names = "--classes",
            paramLabel = "fine|family|binary",
            description = "Classes as labelled (default), attack families, or benign against attack.")
    public @Nullable String classes;

    /** {@code --drop}: columns to leave out. */
    @Option(names = "--drop", split = ",", paramLabel = "COLUMN", description = "Columns to leave out.")
    public List<String> drop = new ArrayList<>();

    /** {@code --keep}: columns to use although Sluice would leave them out. */
    @Option(
            names = "--keep",
            split = ",",
            paramLabel = "COLUMN",
            description = "Columns to use although Sluice would leave them out.")
    public List<String> keep = new ArrayList<>();

    /** {@code --profile}: files with dataset profiles of your own. */
    @Option(names = "--profile", paramLabel = "FILE", description = "A dataset profile of your own.")
    public List<String> profile = new ArrayList<>();

    /** {@code --decimal-mark}: {@code point} or {@code comma}; null has it found. */
    @Option(
            names = "--decimal-mark",
            paramLabel = "point|comma",
            description = "What starts a number's fraction, where the files leave it open.")
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public @Nullable String decimalMark;

    /** {@code --keep-duplicates}: neither merge equal rows nor keep them on one side of a split. */
    @Option(
            names = "--keep-duplicates",
            description = "Do not merge equal rows or keep them on one side of a split. This inflates scores.")
    public boolean keepDuplicates;

    /** {@code --portable-features}: only columns that mean the same in every CICFlowMeter version. */
    @Option(
            names = "--portable-features",
            description = "Leave out the columns whose meaning differs between CICFlowMeter versions.")
    public boolean portableFeatures;

    /** {@return these options for the reader} */
    public ReadOptions readOptions() {
        ReadOptions options = ReadOptions.DEFAULT
                .withLabelFromFileName(labelFromFileName)
                .withDecimalMark(decimalMark(decimalMark))
                .withDrop(drop)
                .withKeep(keep)
                .withProfiles(paths(profile))
                .withKeepDuplicates(keepDuplicates)
                .withPortableFeatures(portableFeatures);
        options = label == null ? options : options.withLabel(label);
        options = benign == null ? options : options.withBenign(benign);
        return classes == null
                ? options
                : options.withClasses(Names.constant("class level", classes, ClassLevel.class));
    }

    /**
     * {@return the decimal mark of a name}
     * @param name {@code point} or {@code comma}, or null for an unknown mark
     */
    public static DecimalMark decimalMark(@Nullable String name) {
        return name == null ? DecimalMark.UNKNOWN : Names.constant("decimal mark", name, DecimalMark.class);
    }

    /**
     * {@return some files as paths}
     * @param files their names, as in {@link #data}
     */
    public static List<Path> paths(List<String> files) {
        return files.stream().map(Path::of).toList();
    }

    /** Makes the paths absolute, taking relative ones from {@code folder}. */
    void anchor(Path folder) {
        UnaryOperator<List<String>> absolute = files -> files.stream()
                .map(file -> folder.resolve(file).toAbsolutePath().normalize().toString())
                .toList();
        data = absolute.apply(data);
        test = absolute.apply(test);
        profile = absolute.apply(profile);
    }
}

package org.sluice.pipelines;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sluice.pipelines.read.ReadChoices;
import org.sluice.pipelines.table.DecimalMark;

/**
 * How to read files. Column names may be in any letter case and in any spelling that the profile knows.
 *
 * @param label the column to predict; null takes the profile's, or the one that is plainly the label
 * @param drop columns to leave out
 * @param keep columns to use although they would be left out
 * @param keepDuplicates neither merge equal rows nor keep them on one side of a split
 * @param portableFeatures use only columns that mean the same in every CICFlowMeter layout
 * @param classes how finely attacks are told apart
 * @param benign the class that is no attack; null takes the profile's, or the one named like it
 * @param groupColumn the column whose values {@link org.sluice.core.data.Tag#GROUP} codes; it is no feature
 * @param profiles profile files to try before the built-in ones
 * @param labelFromFileName take each file's class from its name, in place of a label column
 * @param decimalMark what stands before a fraction in CSV files; {@code UNKNOWN} finds that out from each file
 */
public record ReadOptions(
        @Nullable String label,
        List<String> drop,
        List<String> keep,
        boolean keepDuplicates,
        boolean portableFeatures,
        ClassLevel classes,
        @Nullable String benign,
        @Nullable String groupColumn,
        List<Path> profiles,
        boolean labelFromFileName,
        DecimalMark decimalMark)
        implements ReadChoices {
    /** Finds the label and the benign class, merges duplicates and keeps the classes as they are labelled. */
    public static final ReadOptions DEFAULT = new ReadOptions(
            null,
            List.of(),
            List.of(),
            false,
            false,
            ClassLevel.FINE,
            null,
            null,
            List.of(),
            false,
            DecimalMark.UNKNOWN);

    /** Copies the lists. */
    public ReadOptions {
        drop = List.copyOf(drop);
        keep = List.copyOf(keep);
        profiles = List.copyOf(profiles);
    }

    /**
     * {@return these options with another label column}
     * @param column its name, or null to have it found
     */
    public ReadOptions withLabel(@Nullable String column) {
        return changed(draft -> draft.label = column);
    }

    /**
     * {@return these options for files without a label column} All rows get one class, which is benign, and which
     * {@link #withBenign} names.
     */
    public ReadOptions withoutLabel() {
        return withLabel(NO_LABEL);
    }

    /**
     * {@return these options with other columns to leave out}
     * @param columns their names
     */
    public ReadOptions withDrop(List<String> columns) {
        return changed(draft -> draft.drop = columns);
    }

    /**
     * {@return these options with other columns to use although they would be left out}
     * @param columns their names
     */
    public ReadOptions withKeep(List<String> columns) {
        return changed(draft -> draft.keep = columns);
    }

    /**
     * {@return these options, merging equal rows or not}
     * @param on true neither merges them nor keeps them on one side of a split, which inflates scores
     */
    public ReadOptions withKeepDuplicates(boolean on) {
        return changed(draft -> draft.keepDuplicates = on);
    }

    /**
     * {@return these options, with all of CICFlowMeter's columns or not}
     * @param on true uses only those that mean the same in every layout
     */
    public ReadOptions withPortableFeatures(boolean on) {
        return changed(draft -> draft.portableFeatures = on);
    }

    /**
     * {@return these options with finer or coarser classes}
     * @param level how finely attacks are told apart
     */
    public ReadOptions withClasses(ClassLevel level) {
        return changed(draft -> draft.classes = level);
    }

    /**
     * {@return these options with another benign class}
     * @param name its name, or null to have it found
     */
    public ReadOptions withBenign(@Nullable String name) {
        return changed(draft -> draft.benign = name);
    }

    /**
     * {@return these options with a column whose values group the rows, and which is no feature}
     * @param column its name, or null for none
     */
    public ReadOptions withGroupColumn(@Nullable String column) {
        return changed(draft -> draft.groupColumn = column);
    }

    /**
     * {@return these options with dataset profiles of your own}
     * @param files tried before the built-in ones
     */
    public ReadOptions withProfiles(List<Path> files) {
        return changed(draft -> draft.profiles = files);
    }

    /**
     * {@return these options, with classes from the files' names or not}
     * @param on true takes each file's class from its name, in place of a label column
     */
    public ReadOptions withLabelFromFileName(boolean on) {
        return changed(draft -> draft.labelFromFileName = on);
    }

    /**
     * {@return these options with a stated decimal mark}
     * @param mark what stands before a fraction; {@code UNKNOWN} finds that out from each file
     */
    public ReadOptions withDecimalMark(DecimalMark mark) {
        return changed(draft -> draft.decimalMark = mark);
    }

    private ReadOptions changed(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return new ReadOptions(
                draft.label,
                draft.drop,
                draft.keep,
                draft.keepDuplicates,
                draft.portableFeatures,
                draft.classes,
                draft.benign,
                draft.groupColumn,
                draft.profiles,
                draft.labelFromFileName,
                draft.decimalMark);
    }

    private final class Draft {
        @Nullable
        String label = label();

        List<String> drop = drop();
        List<String> keep = keep();
        boolean keepDuplicates = keepDuplicates();
        boolean portableFeatures = portableFeatures();
        ClassLevel classes = classes();

        @Nullable
        String benign = benign();

        @Nullable
        String groupColumn = groupColumn();

        List<Path> profiles = profiles();
        boolean labelFromFileName = labelFromFileName();
        DecimalMark decimalMark = decimalMark();
    }
}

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

    public ReadOptions {
        drop = List.copyOf(drop);
        keep = List.copyOf(keep);
        profiles = List.copyOf(profiles);
    }

    public ReadOptions withLabel(@Nullable String column) {
        return changed(draft -> draft.label = column);
    }

    /** For files without a label column: all rows get one class, which is benign. {@link #withBenign} names it. */
    public ReadOptions withoutLabel() {
        return withLabel(NO_LABEL);
    }

    public ReadOptions withDrop(List<String> columns) {
        return changed(draft -> draft.drop = columns);
    }

    public ReadOptions withKeep(List<String> columns) {
        return changed(draft -> draft.keep = columns);
    }

    public ReadOptions withKeepDuplicates(boolean on) {
        return changed(draft -> draft.keepDuplicates = on);
    }

    public ReadOptions withPortableFeatures(boolean on) {
        return changed(draft -> draft.portableFeatures = on);
    }

    public ReadOptions withClasses(ClassLevel level) {
        return changed(draft -> draft.classes = level);
    }

    public ReadOptions withBenign(@Nullable String name) {
        return changed(draft -> draft.benign = name);
    }

    public ReadOptions withGroupColumn(@Nullable String column) {
        return changed(draft -> draft.groupColumn = column);
    }

    public ReadOptions withProfiles(List<Path> files) {
        return changed(draft -> draft.profiles = files);
    }

    public ReadOptions withLabelFromFileName(boolean on) {
        return changed(draft -> draft.labelFromFileName = on);
    }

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

package org.sluice.pipelines.read;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sluice.pipelines.columns.ColumnKind;
import org.sluice.pipelines.columns.LabelWords;
import org.sluice.pipelines.profile.Profile;
import org.sluice.pipelines.table.Source;

/**
 * Which columns to take from each table.
 *
 * @param profile the profile whose classes and categories apply
 * @param label null when the rows are only to be predicted
 * @param benign the benign class, once that is settled
 * @param unvouched the features that neither a profile nor the user vouches for
 * @param matchesTraining whether the features are those of earlier files
 */
public record ReadPlan(
        List<Layout> layouts,
        Profile profile,
        List<Input> inputs,
        @Nullable String label,
        @Nullable String benign,
        @Nullable String group,
        Map<String, String> ignored,
        Set<String> unvouched,
        boolean matchesTraining) {
    /**
     * A feature's column.
     *
     * @param plainWholes whether the category {@code 6.0} is {@code 6}
     */
    record Input(String name, ColumnKind kind, boolean plainWholes) {
        Input(String name, ColumnKind kind) {
            this(name, kind, true);
        }
    }

    public List<Source> sources() {
        return layouts.stream().map(layout -> layout.table().source()).toList();
    }

    /** Whether the profile or a file's own header makes the column a category, whatever its cells look like. */
    static boolean declaresCategory(List<Layout> layouts, Profile profile, String name) {
        return profile.categories().contains(name)
                || layouts.stream()
                        .anyMatch(layout ->
                                layout.indexOf(name) >= 0 && layout.table().isCategory(layout.indexOf(name)));
    }

    boolean labelFromFileName() {
        return FileClass.LABEL.equals(label);
    }

    /** Whether a column gives each row's class. */
    boolean hasLabelColumn() {
        return label != null && !labelFromFileName() && !isUnlabelled();
    }

    boolean isUnlabelled() {
        return ReadChoices.NO_LABEL.equals(label);
    }

    String classOfUnlabelledRows() {
        return benign != null ? benign : Objects.requireNonNullElse(profile.benign(), Classes.BENIGN);
    }

    public @Nullable String profileName() {
        return profile.name().isEmpty() ? null : profile.name();
    }

    boolean isMissingLabel(String text) {
        return LabelWords.isMissing(text) && !text.equalsIgnoreCase(benign) && !labelFromFileName();
    }

    ReadPlan withBenign(@Nullable String name) {
        return new ReadPlan(layouts, profile, inputs, label, name, group, ignored, unvouched, matchesTraining);
    }

    ReadPlan withKind(String name, ColumnKind kind) {
        List<Input> changed = inputs.stream()
                .map(input -> input.name().equals(name) ? new Input(name, kind) : input)
                .toList();
        return new ReadPlan(layouts, profile, changed, label, benign, group, ignored, unvouched, matchesTraining);
    }

    ReadPlan without(Map<String, String> reasons) {
        Map<String, String> more = new LinkedHashMap<>(ignored);
        more.putAll(reasons);
        List<Input> left = inputs.stream()
                .filter(input -> !reasons.containsKey(input.name()))
                .toList();
        return new ReadPlan(
                layouts,
                profile,
                left,
                label,
                benign,
                group,
                Collections.unmodifiableMap(more),
                unvouched,
                matchesTraining);
    }
}

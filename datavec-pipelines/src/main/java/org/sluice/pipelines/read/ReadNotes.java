package org.sluice.pipelines.read;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.sluice.core.data.Feature;
import org.sluice.pipelines.table.Cells;

/** What a read tells the user about all that it left out or assumed. */
public final class ReadNotes {
    private ReadNotes() {}

    /** The ignored columns, as {@code a, b (reason); c (other reason)}. */
    static String byReason(Map<String, String> ignored) {
        return columnsByReason(ignored).entrySet().stream()
                .map(group -> String.join(", ", group.getValue()) + " (" + group.getKey() + ")")
                .collect(Collectors.joining("; "));
    }

    public static Map<String, List<String>> columnsByReason(Map<String, String> ignored) {
        Map<String, List<String>> groups = new LinkedHashMap<>();
        ignored.forEach((column, reason) ->
                groups.computeIfAbsent(reason, key -> new ArrayList<>()).add(Cells.printable(column)));
        return groups;
    }

    static List<String> of(Reading reading, boolean test) {
        ReadPlan plan = reading.plan();
        List<String> notes = new ArrayList<>(reading.warnings());
        reading.counts().skippedNote().ifPresent(notes::add);
        if (test) {
            return notes;
        }
        String label = Objects.requireNonNull(plan.label());
        if (plan.labelFromFileName()) {
            notes.add("Took the classes from the files' names: "
                    + Cells.printable(String.join(", ", reading.classes().keySet())) + ".");
        } else if (!plan.hasLabelColumn()) {
            notes.add(
                    "These files have no label column, so all their rows are taken as benign, which only the model autoencoder can learn from."
                            + " If they do have labels, give --label or --label-from-file-name.");
        } else if (reading.options().label() == null
                && !label.equals(plan.profile().label())) {
            notes.add("Took " + Cells.shown(label) + " as the label; --label names another column.");
        }
        String benign = reading.dataset().schema().benign();
        if (benign != null
                && !plan.isUnlabelled()
                && reading.options().benign() == null
                && !benign.equals(plan.profile().benign())) {
            notes.add("Took " + Cells.shown(benign) + " as the benign class; --benign names another.");
        }
        if (reading.options().portableFeatures() && plan.profile().meter() == null) {
            notes.add("--portable-features changes nothing here: these files are not from CICFlowMeter.");
        }
        if (!plan.ignored().isEmpty()) {
            notes.add("Not used as features: " + byReason(plan.ignored()) + ". --keep brings one back.");
        }
        if (reading.duplicates() > 0 && !reading.options().keepDuplicates()) {
            notes.add(String.format(
                    Locale.ROOT,
                    "Merged %,d duplicate rows of %,d.",
                    reading.duplicates(),
                    reading.counts().rows()));
        }
        return notes;
    }

    static Optional<String> aboutGarbledCategories(List<Feature> features) {
        String names = features.stream()
                .filter(feature -> feature.levels().stream().anyMatch(level -> level.indexOf('\uFFFD') >= 0))
                .map(feature -> Cells.shown(feature.name()))
                .collect(Collectors.joining(", "));
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Some values of " + names
                                + " are not valid UTF-8; those that differ only in such letters count as one. Save the file as UTF-8.");
    }

    static List<String> aboutFiles(ReadPlan plan, Counts counts) {
        List<String> notes = new ArrayList<>();
        for (int file = 0; file < plan.layouts().size(); file++) {
            Layout layout = plan.layouts().get(file);
            String path = layout.table().source().name();
            String name = FilenameUtils.getName(Cells.printable(path)).toLowerCase(Locale.ROOT);
            long rows = counts.rowsOfFile(file);
            if (rows == 0) {
                notes.add(path + " has no rows.");
            }
            Map<String, Long> official = layout.profile().officialRows();
            for (String named : official.keySet()) {
                official.forEach((actual, size) -> {
                    if (size == rows && !actual.equals(named) && name.contains(named) && !name.contains(actual)) {
                        notes.add(String.format(
                                Locale.ROOT,
                                "%s is named as the %s file, but its %,d rows are those of the official %s file. Many copies of this dataset have the two names swapped.",
                                path,
                                named,
                                rows,
                                actual));
                    }
                });
            }
        }
        return notes;
    }
}

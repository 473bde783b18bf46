package org.sluice.pipelines.read;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.Names;
import org.sluice.pipelines.columns.ColumnKind;
import org.sluice.pipelines.columns.ColumnRules;
import org.sluice.pipelines.columns.ColumnValues;
import org.sluice.pipelines.columns.LabelColumns;
import org.sluice.pipelines.columns.NoLabelException;
import org.sluice.pipelines.profile.Meter;
import org.sluice.pipelines.profile.Profile;
import org.sluice.pipelines.profile.Profiles;
import org.sluice.pipelines.profile.Spelling;
import org.sluice.pipelines.table.Cells;

/** Decides from the headers and first rows of training files which columns are the label and the features. */
final class Planner {
    private static final int MOST_SAMPLED = 2_000;

    private final List<Layout> layouts;
    private final ReadChoices options;
    private final Layout main;
    private final Profile profile;
    private final List<String> columns = new ArrayList<>();

    Planner(List<Layout> layouts, ReadChoices options) {
        this.layouts = layouts;
        this.options = options;
        Map<String, Long> uses = layouts.stream()
                .collect(Collectors.groupingBy(layout -> layout.profile().name(), Collectors.counting()));
        main = Collections.max(
                layouts,
                Comparator.comparing((Layout layout) -> !layout.profile().equals(Profile.NONE))
                        .thenComparing(
                                layout -> uses.getOrDefault(layout.profile().name(), 0L)));
        profile = main.profile();
        columns.addAll(main.names());
        Set<String> added = new HashSet<>();
        for (Layout layout : layouts) {
            layout.names().stream()
                    .filter(name -> main.indexOf(name) < 0 && added.add(Spelling.column(name)))
                    .forEach(columns::add);
        }
    }

    ReadPlan plan() {
        List<String> drop = options.drop().stream()
                .map(name -> column("column to drop", name))
                .toList();
        List<String> keep = options.keep().stream()
                .map(name -> column("column to keep", name))
                .toList();
        String label = FileClass.isAskedFor(options)
                ? FileClass.LABEL
                : ReadChoices.NO_LABEL.equals(options.label())
                        ? ReadChoices.NO_LABEL
                        : everywhere(label(drop), "label");
        String group = options.groupColumn() == null
                ? null
                : everywhere(column("group column", options.groupColumn()), "group");
        if (drop.contains(label) || keep.contains(label) || label.equals(group)) {
            throw new InputException(
                    Cells.shown(label) + " is the label, so it cannot be dropped, kept as a feature or grouped by.");
        }
        List<ReadPlan.Input> inputs = new ArrayList<>();
        Map<String, String> ignored = new LinkedHashMap<>();
        Set<String> unvouched = new HashSet<>();
        for (String name : columns) {
            if (name.equals(label)) {
                continue;
            }
            Optional<String> reason;
            if (drop.contains(name)) {
                reason = Optional.of("dropped on request");
            } else if (name.equals(group)) {
                reason = Optional.of("groups the split");
            } else {
                reason = keep.contains(name)
                        ? Optional.empty()
                        : reasonToIgnore(name).or(() -> absence(name)).or(() -> changedMeaning(name));
            }
            if (reason.isPresent()) {
                ignored.put(name, reason.get());
            } else {
                inputs.add(new ReadPlan.Input(everywhere(name, "feature"), kind(name)));
                if (!keep.contains(name) && !main.isKnown(name)) {
                    unvouched.add(name);
                }
            }
        }
        requireOneTable(inputs.size(), ignored);
        return new ReadPlan(
                layouts,
                profile,
                List.copyOf(inputs),
                label,
                options.benign(),
                group,
                Collections.unmodifiableMap(ignored),
                unvouched,
                false);
    }

    /** The label column alone, for files whose features are settled. */
    String labelColumn() {
        return everywhere(label(List.of()), "label");
    }

    private String label(List<String> dropped) {
        if (options.label() != null) {
            try {
                return column("label column", options.label());
            } catch (InputException absent) {
                throw new NoLabelException(String.valueOf(absent.getMessage()), false);
            }
        }
        if (profile.label() != null && main.indexOf(profile.label()) >= 0) {
            return profile.label();
        }
        List<String> candidates = main.names().stream()
                .filter(name -> !dropped.contains(name)
                        && main.repeated(name).isEmpty()
                        && !profile.categories().contains(name))
                .toList();
        return new LabelColumns(candidates, this::sample)
                .find(main.table().source().name(), !profile.equals(Profile.NONE));
    }

    private String column(String kind, String given) {
        for (Layout layout : layouts) {
            int index = layout.indexOf(Cells.strip(given));
            if (index >= 0) {
                String name = layout.names().get(index);
                return main.indexOf(name) >= 0 ? main.names().get(main.indexOf(name)) : name;
            }
        }
        throw new InputException(main.table().source().name() + ": " + Names.unknown(kind, given, columns));
    }

    private String everywhere(String name, String role) {
        for (Layout layout : layouts) {
            if (layout.indexOf(name) < 0) {
                throw new InputException(layout.table().source().name() + " lacks the " + role + " column "
                        + Cells.shown(name) + " that other files have. Name only files of one dataset.");
            }
            layout.requireUnique(name);
        }
        return name;
    }

    private Optional<String> reasonToIgnore(String name) {
        for (Layout layout : layouts) {
            Optional<String> reason = layout.repeated(name)
                    .map(first -> "repeats " + first)
                    .or(() -> layout.profile().reasonToIgnore(name));
            if (reason.isPresent()) {
                return reason;
            }
        }
        if (name.equals(profile.label())) {
            return Optional.of(ColumnRules.LABEL);
        }
        Meter meter = profile.meter();
        if (options.portableFeatures() && meter != null && !meter.isPortable(name)) {
            return Optional.of("not the same in every CICFlowMeter layout");
        }
        return layouts.stream().anyMatch(layout -> layout.isKnown(name))
                ? Optional.empty()
                : ColumnRules.beforeReading(name, sample(name), columns);
    }

    private Optional<String> absence(String name) {
        return layouts.stream()
                .filter(layout -> layout.indexOf(name) < 0)
                .findFirst()
                .map(layout -> "absent from " + layout.table().source().name());
    }

    private Optional<String> changedMeaning(String name) {
        Meter meter = profile.meter();
        return layouts.stream()
                .flatMap(layout -> Stream.ofNullable(layout.profile().meter()))
                .filter(other -> meter != null && meter.differs(other, name))
                .findFirst()
                .map(other -> "means different things in these files' CICFlowMeter versions");
    }

    private ColumnKind kind(String name) {
        if (profile.tcpFlags().contains(name)
                || (main.isKnown(name)
                        && profile.reasonToIgnore(name).isEmpty()
                        && !profile.categories().contains(name)
                        && Profiles.isBuiltIn(profile))) {
            return ColumnKind.NUMBER;
        }
        return ReadPlan.declaresCategory(layouts, profile, name)
                ? ColumnKind.CATEGORY
                : ColumnValues.of(sample(name)).kind();
    }

    private List<String> sample(String name) {
        List<String> cells = new ArrayList<>();
        for (Layout layout : layouts) {
            if (cells.size() < MOST_SAMPLED && layout.indexOf(name) >= 0) {
                cells.addAll(layout.sample(layout.indexOf(name)));
            }
        }
        return cells;
    }

    /** Files that share a few columns by chance are different datasets. */
    private void requireOneTable(int features, Map<String, String> ignored) {
        List<String> absent = ignored.values().stream()
                .filter(reason -> reason.startsWith("absent from "))
                .toList();
        if (absent.size() > features) {
            throw new InputException("The files have too few columns in common to be one dataset: " + absent.size()
                    + " are missing somewhere, the first being " + absent.getFirst()
                    + ". Name only files of one dataset.");
        }
    }
}

package org.sluice.pipelines.read;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.columns.ColumnKind;
import org.sluice.pipelines.profile.Meter;
import org.sluice.pipelines.profile.Profile;
import org.sluice.pipelines.profile.Profiles;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.DecimalMark;

/** Plans for files that must supply the features of earlier ones. */
final class MatchingPlans {
    private MatchingPlans() {}

    /** Refuses files that lack a feature of {@code input}, or give one another meaning. */
    static ReadPlan forPrediction(List<Path> paths, Schema input, DecimalMark mark, Monitor monitor) {
        return matching(paths, input, profilesOf(input), layouts -> null, mark, monitor);
    }

    /** The built-in profiles, after the user's own if the model keeps one. */
    static Profiles profilesOf(Schema input) {
        return Profiles.with(Origin.ownProfile(input).stream().toList());
    }

    static List<ReadPlan.Input> inputs(Schema input) {
        return input.features().stream()
                .map(feature -> new ReadPlan.Input(
                        feature.name(),
                        feature.categorical() ? ColumnKind.CATEGORY : ColumnKind.NUMBER,
                        // A model may have been trained on such a level as it was written.
                        feature.levels().stream()
                                .allMatch(level -> Words.plainWhole(level).equals(level))))
                .toList();
    }

    static ReadPlan matching(
            List<Path> paths,
            Schema input,
            Profiles profiles,
            Function<List<Layout>, @Nullable String> labelOf,
            DecimalMark mark,
            Monitor monitor) {
        Profile trained = Origin.profile(input);
        List<Layout> layouts = Layouts.of(paths, profiles, trained, mark, monitor).stream()
                .map(layout -> layout.withAbsent(input.featureNames()))
                .toList();
        return of(layouts, input, trained, labelOf.apply(layouts));
    }

    static ReadPlan of(List<Layout> layouts, Schema input, Profile trained, @Nullable String label) {
        for (Layout layout : layouts) {
            requireFeatures(layout, trained, input.featureNames());
            if (label != null && !label.equals(FileClass.LABEL) && layout.indexOf(label) < 0) {
                throw new InputException(layout.table().source().name() + " has no label column " + Cells.shown(label)
                        + ", which test rows need. To classify rows without labels, use predict.");
            }
        }

        Map<String, String> ignored = new LinkedHashMap<>();
        for (Layout layout : layouts) {
            Set<Integer> used = Stream.concat(input.featureNames().stream(), Stream.ofNullable(label))
                    .map(layout::indexOf)
                    .collect(Collectors.toSet());
            IntStream.range(0, layout.names().size())
                    .filter(column -> !used.contains(column))
                    .forEach(column -> ignored.put(layout.names().get(column), "not a feature of the training data"));
        }
        return new ReadPlan(
                layouts,
                trained,
                inputs(input),
                label,
                input.benign(),
                null,
                Collections.unmodifiableMap(ignored),
                Set.of(),
                true);
    }

    private static void requireFeatures(Layout layout, Profile trained, List<String> features) {
        String file = layout.table().source().name();
        List<String> faults = new ArrayList<>();
        Meter before = trained.meter();
        Meter now = layout.profile().meter();
        if (before != null && now != null) {
            List<String> changed =
                    features.stream().filter(name -> before.differs(now, name)).toList();
            if (!changed.isEmpty()) {
                faults.add(file + " comes from " + now.version() + " and the training data from " + before.version()
                        + ", which give these columns different meanings: " + String.join(", ", changed) + ".");
            }
        }
        List<String> missing =
                features.stream().filter(name -> layout.indexOf(name) < 0).toList();
        if (!missing.isEmpty()) {
            faults.add(file + " lacks " + missing.size() + " of the features that the model needs: "
                    + Cells.printable(String.join(", ", missing)) + ".");
        }
        if (!faults.isEmpty()) {
            boolean portable = before != null
                    && now != null
                    && features.stream()
                            .filter(name -> missing.contains(name) || before.differs(now, name))
                            .noneMatch(before::isPortable);
            faults.add(
                    portable
                            ? "Train with --portable-features to leave them out."
                            : "Use a file that has them, or train a model without them.");
            throw new InputException(String.join(" ", faults));
        }
    }
}

package org.sluice.pipelines.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.data.Schema;
import org.sluice.pipelines.profile.Profiles;
import org.sluice.pipelines.table.Cells;

/** Reads labelled files for a saved model, whose schema stands in for its training files. */
public record ModelTestFiles(Schema input, List<Path> paths, Monitor monitor) {
    /** The level that the model's classes are at, as {@link ClassGrouping#name()} in lower case. */
    public static Optional<String> classLevel(Schema input) {
        return Optional.ofNullable(input.origin().get(Origin.CLASSES));
    }

    /** {@code options} have the model's class level, and may name another label column or benign class. */
    public Reading read(ReadChoices options) {
        Profiles profiles = Profiles.with(
                Stream.concat(options.profiles().stream().map(Profiles::read), Origin.ownProfile(input).stream())
                        .toList());
        ReadPlan plan = MatchingPlans.matching(
                paths, input, profiles, layouts -> label(layouts, options), options.decimalMark(), monitor);
        Function<@Nullable String, Reading> withOwnBenign =
                name -> new FlowReader(options, profiles, monitor, new Trained(input, true, null))
                        .settle(plan.withBenign(name));
        Reading reading;
        if (options.benign() != null
                || ReadChoices.NO_LABEL.equals(input.origin().get(Origin.LABEL))) {
            reading = withOwnBenign.apply(options.benign());
        } else {
            reading = new FlowReader(options, profiles, monitor, new Trained(input, false, null)).settle(plan);
            if (input.benign() != null && reading.dataset().schema().benignLabel() < 0) {
                reading = withAnyBenign(reading, () -> withOwnBenign.apply(null));
            }
        }
        ReadNotes.of(reading, true).forEach(monitor::note);
        return reading;
    }

    /** Files that call benign rows otherwise than the training files did must not have them scored as attacks. */
    private Reading withAnyBenign(Reading without, Supplier<Reading> again) {
        String absent = "No row is of the model's benign class " + Cells.shown(Objects.requireNonNull(input.benign()));
        Reading other;
        try {
            other = again.get();
        } catch (InputException noneLooksBenign) {
            other = without;
        }
        int benign = other.dataset().schema().benignLabel();
        monitor.note(absent
                + (benign < 0
                        ? ", so all count as attacks. If the files call it otherwise, give --benign."
                        : ". Took "
                                + Cells.shown(
                                        List.copyOf(other.classes().keySet()).get(benign))
                                + " for it; --benign names another."));
        return benign < 0 ? without : other;
    }

    private String label(List<Layout> layouts, ReadChoices options) {
        String trained = input.origin().getOrDefault(Origin.LABEL, ReadChoices.NO_LABEL);
        if (FileClass.isAskedFor(options) || (options.label() == null && trained.equals(FileClass.LABEL))) {
            return FileClass.LABEL;
        }
        boolean asTrained = options.label() == null && !trained.equals(ReadChoices.NO_LABEL);
        String label = asTrained ? trained : new Planner(layouts, options).labelColumn();
        for (Layout layout : layouts) {
            String file = layout.table().source().name();
            int column = layout.indexOf(label);
            if (column < 0) {
                throw new InputException(
                        file + " has no column " + Cells.shown(label)
                                + ", which was the label in training. Name its own with --label. To classify rows without labels, use predict.");
            } else if (input.featureNames().stream().anyMatch(feature -> layout.indexOf(feature) == column)) {
                throw new InputException(
                        file + ": " + Cells.shown(label)
                                + " is a feature of the model, so it cannot be the label. Name another with --label, or use predict.");
            }
        }
        return label;
    }
}

package org.sluice.pipelines.read;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Monitor;
import org.sluice.core.data.Dataset;
import org.sluice.pipelines.profile.Profile;
import org.sluice.pipelines.profile.Profiles;

/** Reads labelled files whole. */
public final class FlowReader {
    private final ReadChoices options;
    private final Profiles profiles;
    private final Monitor monitor;
    /** The flows that test files are read for. */
    private final @Nullable Trained training;

    FlowReader(ReadChoices options, Profiles profiles, Monitor monitor, @Nullable Trained training) {
        this.options = options;
        this.profiles = profiles;
        this.monitor = monitor;
        this.training = training;
    }

    public static Reading training(List<Path> paths, ReadChoices options, Monitor monitor) {
        Profiles profiles =
                Profiles.with(options.profiles().stream().map(Profiles::read).toList());
        ReadPlan plan =
                new Planner(Layouts.of(paths, profiles, Profile.NONE, options.decimalMark(), monitor), options).plan();
        if (options.classes().joinsFamilies() && plan.profile().families().isEmpty()) {
            throw new InputException(
                    "Attack families come from a profile, and these files have none that lists any. Add one, or use fine classes.");
        }
        Reading reading = new FlowReader(options, profiles, monitor, null).settle(plan);
        ReadNotes.of(reading, false).forEach(monitor::note);
        return reading;
    }

    /** Where the training files had no labels, the test files still need them, and {@code options} say where they are. */
    public static Reading test(Reading training, List<Path> paths, ReadChoices options, Monitor monitor) {
        boolean ownLabels = training.plan().isUnlabelled();
        ReadPlan plan = MatchingPlans.matching(
                paths,
                training.dataset().schema(),
                training.profiles(),
                layouts -> ownLabels
                        ? new Planner(layouts, options).labelColumn()
                        : training.plan().label(),
                options.decimalMark(),
                monitor);
        Reading reading = new FlowReader(
                        options,
                        training.profiles(),
                        monitor,
                        new Trained(training.dataset().schema(), ownLabels, training.distinct()))
                .settle(ownLabels ? plan.withBenign(options.benign()) : plan);
        ReadNotes.of(reading, true).forEach(monitor::note);
        return reading;
    }

    /** Reads again whenever the rows show a column to be other than its first cells suggested, which is rare. */
    Reading settle(ReadPlan first) {
        ReadPlan plan = first;
        while (true) {
            try {
                return read(plan);
            } catch (Replan better) {
                plan = better.plan();
            }
        }
    }

    private Reading read(ReadPlan plan) {
        String first = plan.layouts().getFirst().table().source().name();
        if (plan.inputs().isEmpty()) {
            throw new InputException(first + " has no column left to use as a feature"
                    + (plan.ignored().isEmpty()
                            ? ". Are its cells separated by commas, semicolons, tabs or bars?"
                            : ": " + ReadNotes.byReason(plan.ignored()) + ". Keep some with --keep."));
        }
        Scan scan = new Scan(plan, List.of(), monitor);
        try (scan) {
            return assemble(plan, scan, first);
        } catch (OutOfMemoryError e) {
            throw new InputException(
                    String.format(
                            Locale.ROOT,
                            "Out of memory after reading %,d rows of %d features into a heap of %,d MB. Each distinct row takes about %d"
                                    + " bytes. Give Java more (SLUICE_JAVA_OPTS=-Xmx16g), or read fewer files or columns (--drop).",
                            scan.counts().rows(),
                            plan.inputs().size(),
                            Runtime.getRuntime().maxMemory() >> 20,
                            5 * plan.inputs().size() + 120),
                    e);
        }
    }

    private Reading assemble(ReadPlan plan, Scan scan, String first) {
        Classes classes = new Classes(
                plan, options, training == null ? List.of() : training.schema().classes());
        Assembly assembly = new Assembly(plan, classes, training == null && !options.keepDuplicates());
        Optional<Drift> drift = Optional.ofNullable(training).map(earlier -> new Drift(earlier.schema()));
        for (List<Batch> wave = scan.next(); !wave.isEmpty(); wave = scan.next()) {
            for (Batch batch : wave) {
                drift.ifPresent(compared -> compared.add(batch));
                assembly.add(batch);
            }
        }
        if (scan.counts().rows() == 0) {
            throw new InputException(first + " has a header but no rows.");
        }
        Dataset data = assembly.finish(training);
        List<String> warnings = new ArrayList<>(classes.notes());
        if (drift.isPresent()) {
            drift.get().endFile();
            drift.get().refuseMismatches();
            warnings.addAll(drift.get().unseenValues());
            data = data.heldOut();
        } else {
            Review review = new Review(plan, options, assembly.withFineClasses(data), assembly.inexact());
            review.betterPlan().ifPresent(better -> {
                throw new Replan(better);
            });
            review.roundingNote().ifPresent(warnings::add);
            assembly.timeline().untimedNote().ifPresent(warnings::add);
        }
        ReadNotes.aboutGarbledCategories(data.features()).ifPresent(warnings::add);
        warnings.addAll(ReadNotes.aboutFiles(plan, scan.counts()));
        return new Reading(
                plan,
                options,
                profiles,
                data,
                assembly.distinct(),
                scan.counts(),
                assembly.odd(),
                assembly.classRows(),
                assembly.timeline().problem(),
                assembly.timeline().flowTimes(),
                List.copyOf(warnings));
    }
}

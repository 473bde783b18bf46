package org.sluice.experiments.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.sluice.core.InputException;
import org.sluice.core.Names;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Fingerprint;
import org.sluice.core.data.Indices;
import org.sluice.core.data.Tag;
import org.sluice.core.split.Split;
import org.sluice.core.split.Splitter;
import org.sluice.experiments.protocol.Case;
import org.sluice.experiments.protocol.Protocol;
import org.sluice.experiments.protocol.Repeat;
import org.sluice.experiments.spec.RowsSpec;
import org.sluice.experiments.spec.StudySpec;
import org.sluice.experiments.store.CaseKey;
import org.sluice.experiments.store.CaseRecord;
import org.sluice.experiments.store.CrossedCase;
import org.sluice.pipelines.inspect.StrongestFeature;
import org.sluice.search.Folds;

/** One case's raw rows as every model gets them: drawn by the protocol, sampled, and checked for leaks. */
public final class CaseRows {
    private final RowsSpec spec;
    private final Workload workload;
    private final Repeat repeat;
    private final Case drawn;
    private final Split split;
    private final Optional<Protocol> inTimeOrder;
    /** The dataset that its test rows come from. */
    private final Workload tested;

    private final @Nullable CrossedCase crossed;

    private CaseRows(RowsSpec spec, Workload workload, Repeat repeat, Case drawn, Optional<Protocol> inTimeOrder) {
        this.spec = spec;
        this.workload = workload;
        this.repeat = repeat;
        this.drawn = drawn;
        this.inTimeOrder = inTimeOrder;
        tested = workload;
        crossed = null;
        Dataset train = drawn.split().train();
        Dataset test = drawn.split().test();
        if (test.rows() == 0) {
            throw new InputException(
                    drawn.name().equals(Case.MAIN)
                            ? "No row is left to test on: every class has only one distinct row. Give more rows, or --test."
                            : "The protocol gives " + key() + " no test rows.");
        }
        train.requireTrainable();
        requireApart(train, test);
        int count = (int) Math.max(1, Math.round(spec.trainShare() * train.rows()));
        split = new Split(
                spec.trainShare() < 1
                        ? train.select(Seeds.sample(
                                Indices.range(0, train.rows()),
                                count,
                                new SplittableRandom(repeat.seed("train share"))))
                        : train,
                workload.test().isPresent() ? test : markingTwins(train, test));
        requireBenignAndAttacks();
    }

    private CaseRows(CaseRows home, CaseRows other, Dataset test, CrossedCase crossed) {
        spec = home.spec;
        workload = home.workload;
        repeat = home.repeat;
        // A score on its own dataset alone would stand beside means over all of them.
        inTimeOrder = Optional.empty();
        tested = other.workload;
        this.crossed = crossed;
        drawn = new Case(
                tested.record().name(),
                new Split(home.drawn.split().train(), test),
                other.drawn.description() + ", on the features and classes that all datasets share",
                home.drawn.splitter(),
                home.drawn.folds());
        split = new Split(home.split.train(), test);
    }

    /** These training rows against {@code test}, which are the test rows of {@code other} under this dataset's names. */
    CaseRows crossedWith(CaseRows other, Dataset test, CrossedCase account) {
        return new CaseRows(this, other, test, account);
    }

    /** The cases of one repeat of one dataset on its own, from 1. */
    static List<CaseRows> of(RowsSpec spec, Workload workload, int number) {
        Protocol protocol = workload.test().map(spec.protocol()::testedOn).orElse(spec.protocol());
        return of(spec, workload, new Repeat(number, spec.seed()), protocol);
    }

    private static List<CaseRows> of(RowsSpec spec, Workload workload, Repeat repeat, Protocol protocol) {
        Optional<Protocol> inTimeOrder =
                protocol.inTimeOrder().filter(any -> workload.rows().tag(Tag.TIME) != null);
        List<Case> cases = protocol.cases(workload.rows(), repeat);
        if (cases.isEmpty() || cases.stream().map(Case::name).distinct().count() < cases.size()) {
            throw new InputException("The protocol '" + protocol.name()
                    + "' must give each repeat some cases, each with a name of its own.");
        }
        return cases.stream()
                .map(drawn -> new CaseRows(spec, workload, repeat, drawn, inTimeOrder))
                .toList();
    }

    public CaseKey key() {
        return new CaseKey(workload.record().name(), repeat.number(), drawn.name());
    }

    public Split split() {
        return split;
    }

    /** What the journal keeps. Each call reads all the rows. */
    public CaseRecord record() {
        return new CaseRecord(
                drawn.name(),
                drawn.description(),
                drawn.splitter(),
                inTimeOrder.isPresent(),
                Fingerprint.of(split.train()),
                Fingerprint.of(split.test()),
                repeat.number() == 1 && tested.equals(workload)
                        ? StrongestFeature.in(split.train()).orElse(null)
                        : null,
                crossed);
    }

    /** The search's folds of those training rows that it may use. */
    public Folds folds(StudySpec study, Dataset searched) {
        return new Fitting(study, repeat).folds(drawn.folds(), searched);
    }

    /** Where the split leaves out rows or leaves a class on one side, and how far test rows repeat training rows. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(crossed == null ? List.of() : crossed.notes(drawn.name()));
        if (spec.trainShare() < 1) {
            notes.add(String.format(
                    Locale.ROOT,
                    "Models learn from %,d of %,d training rows, drawn at random (--train-share).",
                    split.train().rows(),
                    drawn.split().train().rows()));
        }
        Map<String, Integer> train = split.train().classSizes();
        Map<String, Integer> test = split.test().classSizes();
        onlyIn(train, test)
                .ifPresent(classes ->
                        notes.add("These classes have training rows only, and are not scored: " + classes + "."));
        onlyIn(test, train)
                .ifPresent(classes ->
                        notes.add("These classes have test rows only, and score a recall of 0: " + classes + "."));
        int[] inTraining = split.test().tag(Tag.IN_TRAINING);
        if (inTraining != null) {
            int overlap = Arrays.stream(inTraining).sum();
            notes.add(String.format(
                    Locale.ROOT,
                    "%,d of %,d test rows (%.1f%%) also occur in training.",
                    overlap,
                    inTraining.length,
                    100.0 * overlap / inTraining.length));
        }
        return notes;
    }

    /** Each row's number in its dataset. */
    public static int[] numbers(Dataset rows) {
        int[] numbers = rows.tag(Tag.ROW);
        if (numbers == null) {
            throw new InputException("A protocol must select its rows from those that it is given.");
        }
        return numbers;
    }

    Repeat repeat() {
        return repeat;
    }

    /** Before {@code --train-share}. */
    Split wholeSplit() {
        return drawn.split();
    }

    Splitter splitter() {
        return drawn.splitter();
    }

    Workload tested() {
        return tested;
    }

    Workload workload() {
        return workload;
    }

    /** The same repeat split by time, for a case whose record says that it is timed. */
    CaseRows inTimeOrder() {
        return of(spec, workload, repeat, inTimeOrder.orElseThrow()).getFirst();
    }

    /** Data that has no benign row at all can still be used to tell attacks apart. */
    private void requireBenignAndAttacks() {
        String benign = split.train().schema().benign();
        Set<String> trained = split.train().classSizes().keySet();
        if (benign != null
                && (trained.contains(benign)
                        ? trained.size() == 1 && !spec.dataset(key().dataset()).benignIsEnough()
                        : split.test().classSizes().containsKey(benign))) {
            throw new InputException("The training rows of " + key() + " hold no "
                    + (trained.contains(benign) ? "attack" : "benign")
                    + " rows, so no model could learn to tell the two apart. Give other data, or choose another --split."
                    + (trained.contains(benign) ? " Only the model autoencoder learns from benign rows alone." : ""));
        }
    }

    private void requireApart(Dataset train, Dataset test) {
        BitSet taken = new BitSet();
        Arrays.stream(numbers(train)).forEach(taken::set);
        for (int row : numbers(test)) {
            if (taken.get(row)) {
                throw new InputException("In " + key() + ", the protocol tests row " + row
                        + " twice, or also trains on it. Nothing may learn from a test row.");
            }
            taken.set(row);
        }
    }

    /** A cut-off does not keep rows with equal features together, and a user's own protocol may not. */
    private static Dataset markingTwins(Dataset train, Dataset test) {
        int[] trained = train.tag(Tag.TWIN);
        int[] tested = test.tag(Tag.TWIN);
        if (trained == null || tested == null) {
            return test;
        }
        BitSet seen = new BitSet();
        Arrays.stream(trained).forEach(seen::set);
        return Arrays.stream(tested).noneMatch(seen::get)
                ? test
                : test.withTag(
                        Tag.IN_TRAINING,
                        Arrays.stream(tested)
                                .map(twin -> seen.get(twin) ? 1 : 0)
                                .toArray());
    }

    private static Optional<String> onlyIn(Map<String, Integer> side, Map<String, Integer> other) {
        Map<String, Integer> only = new LinkedHashMap<>(side);
        only.keySet().removeAll(other.keySet());
        return only.isEmpty() ? Optional.empty() : Optional.of(Names.counted(only));
    }
}

package org.sluice.experiments.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.experiments.spec.RowsSpec;
import org.sluice.experiments.store.CrossedCase;
import org.sluice.pipelines.read.CommonGround;
import org.sluice.pipelines.read.SharedValues;

/**
 * The cases of {@code --cross-datasets}. Each dataset is split once a repeat by the study's protocol, and its test rows are
 * those of every model, wherever that was trained.
 */
final class Crossing {
    private final RowsSpec spec;
    private final Map<String, Narrowed> datasets = new LinkedHashMap<>();

    private record Narrowed(Workload workload, CrossedCase.Narrowing account) {}

    Crossing(RowsSpec spec, List<Workload> read) {
        this.spec = spec;
        CommonGround common = new CommonGround(read.stream()
                .collect(Collectors.toMap(
                        own -> own.record().name(), own -> own.rows().schema())));
        read.forEach(own -> datasets.put(own.record().name(), narrow(own, common)));
    }

    /** A case for each dataset, named after it. The one that is trained on comes first. */
    List<CaseRows> cases(String trained, int repeat) {
        CaseRows home = split(trained, repeat);
        Dataset train = home.split().train();
        return Stream.concat(Stream.of(trained), datasets.keySet().stream())
                .distinct()
                .map(tested -> {
                    boolean foreign = !tested.equals(trained);
                    CaseRows other = foreign ? split(tested, repeat) : home;
                    Dataset test = SharedValues.markingOverlap(
                            train,
                            CommonGround.namedAs(train.schema(), other.split().test()));
                    return home.crossedWith(
                            other,
                            test,
                            new CrossedCase(foreign, dataset(tested).account, SharedValues.unseen(train, test)));
                })
                .toList();
    }

    private CaseRows split(String dataset, int repeat) {
        List<CaseRows> cases = CaseRows.of(spec, dataset(dataset).workload, repeat);
        if (cases.size() > 1) {
            throw new InputException("--cross-datasets needs one split of each dataset, and --split "
                    + spec.protocol().name() + " makes several. Choose another.");
        }
        return cases.getFirst();
    }

    private Narrowed dataset(String name) {
        return Objects.requireNonNull(datasets.get(name));
    }

    private static Narrowed narrow(Workload read, CommonGround common) {
        String name = read.record().name();
        Dataset rows = common.narrowed(name, read.rows());
        Map<String, Integer> leftOut = new TreeMap<>(read.rows().classSizes());
        leftOut.keySet().removeAll(rows.classes());
        int merged = read.rows().rows()
                - rows.rows()
                - leftOut.values().stream().mapToInt(size -> size).sum();
        read.test()
                .ifPresent(
                        test -> test.classSizes().forEach((label, size) -> leftOut.merge(label, size, Integer::sum)));
        leftOut.keySet().removeAll(rows.classes());
        return new Narrowed(
                new Workload(rows, read.test().map(test -> common.narrowed(name, test)), read.record()),
                new CrossedCase.Narrowing(
                        rows.schema().featureNames(), rows.classes(), common.featuresLeftOut(name), leftOut, merged));
    }
}

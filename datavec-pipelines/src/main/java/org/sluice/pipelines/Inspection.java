package org.sluice.pipelines;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.pipelines.inspect.Conflicts;
import org.sluice.pipelines.inspect.Giveaway;
import org.sluice.pipelines.inspect.Overlap;
import org.sluice.pipelines.inspect.StrongestFeature;
import org.sluice.pipelines.read.OddCells;
import org.sluice.pipelines.read.Reading;
import org.sluice.pipelines.select.ConstantFilter;
import org.sluice.pipelines.table.Source;

/**
 * What {@code inspect} reports. Counts of rows and cells include duplicates.
 *
 * @param profile the name of the profile that fitted, if any did
 * @param rows the flows read
 * @param duplicates the rows that repeat an earlier row's features and class
 * @param classes each class's rows
 * @param features the input columns that a model would use
 * @param ignored why each other column, except the label, is left out
 * @param files each table's rows
 * @param skippedLines the lines that held no flow, by kind
 * @param label the label column
 * @param benign the class that is no attack, if one is known
 * @param categories the features that hold names
 * @param classShares each class's share of the rows
 * @param distinctClasses each class's rows once duplicates are merged
 * @param imbalanceRatio the largest class's rows over the smallest's
 * @param imbalanceGrade that ratio in a word
 * @param conflicts the rows whose features occur under more than one class
 * @param missingCells for the features that have any
 * @param infiniteCells for the features that have any
 * @param negativeCells for the features that have any
 * @param constant the features with one value throughout
 * @param giveaways the columns that give the classes away
 * @param strongestFeature the feature that alone tells the classes apart best
 * @param test what the test files share with the training files, if there are any
 * @param timeProblem why the rows have no time order, if they have none
 * @param warnings a sentence for each thing that could mislead a study
 */
public record Inspection(
        @Nullable String profile,
        long rows,
        long duplicates,
        Map<String, Long> classes,
        List<String> features,
        Map<String, String> ignored,
        Map<String, Long> files,
        Map<String, Long> skippedLines,
        String label,
        @Nullable String benign,
        List<String> categories,
        Map<String, Double> classShares,
        Map<String, Long> distinctClasses,
        double imbalanceRatio,
        String imbalanceGrade,
        Conflicts conflicts,
        Map<String, Long> missingCells,
        Map<String, Long> infiniteCells,
        Map<String, Long> negativeCells,
        List<String> constant,
        List<Giveaway> giveaways,
        @Nullable StrongestFeature strongestFeature,
        @Nullable Overlap test,
        @Nullable String timeProblem,
        List<String> warnings) {
    /**
     * {@return the report on some flows}
     * @param flows the training flows
     * @param test what {@link Flows#readTest} gave, or null
     */
    public static Inspection of(Flows flows, @Nullable Flows test) {
        Reading reading = flows.reading();
        Dataset data = reading.dataset();
        long rows = reading.counts().rows();
        LongSummaryStatistics sizes =
                reading.classes().values().stream().mapToLong(size -> size).summaryStatistics();
        double ratio = (double) sizes.getMax() / sizes.getMin();
        long[] distinct = new long[data.classes().size()];
        for (int row = 0; row < reading.distinct().size(); row++) {
            distinct[reading.distinct().label(row)]++;
        }
        List<String> names = data.schema().featureNames();
        OddCells odd = reading.oddCells();
        return new Inspection(
                reading.plan().profileName(),
                rows,
                reading.duplicates(),
                reading.classes(),
                names,
                reading.plan().ignored(),
                byName(reading.plan().sources().stream().map(Source::name).toList(), reading.counts()::rowsOfFile),
                reading.counts().skippedLines(),
                Objects.requireNonNull(reading.plan().label()),
                data.schema().benign(),
                data.features().stream()
                        .filter(Feature::categorical)
                        .map(Feature::name)
                        .toList(),
                byName(
                        data.classes(),
                        label -> (double) reading.classes()
                                        .getOrDefault(data.classes().get(label), 0L)
                                / rows),
                byName(data.classes(), label -> distinct[label]),
                ratio,
                grade(ratio, sizes.getCount()),
                Conflicts.of(reading.distinct(), data.classes()),
                withoutZeros(byName(names, odd::missing)),
                withoutZeros(byName(names, odd::infinite)),
                withoutZeros(byName(names, odd::negative)),
                IntStream.range(0, data.width())
                        .filter(j -> ConstantFilter.isConstant(data.column(j)))
                        .mapToObj(names::get)
                        .toList(),
                Giveaway.in(data),
                StrongestFeature.in(data).orElse(null),
                test == null
                        ? null
                        : Overlap.of(data, test.dataset(), test.reading().classes()),
                reading.timeProblem(),
                Stream.concat(Stream.of(flows), Stream.ofNullable(test))
                        .flatMap(some -> some.reading().warnings().stream())
                        .distinct()
                        .toList());
    }

    /** {@return the report as {@code inspect} prints it} */
    public String toText() {
        return new InspectionText(this).toString();
    }

    /** He and Ma's conventions: under 2 is marginal, about 10 modest, and over 1,000 extreme. */
    private static String grade(double ratio, long classes) {
        if (classes < 2) {
            return "one class";
        }
        return ratio < 2 ? "marginal" : ratio <= 1_000 ? "modest" : "extreme";
    }

    private static <T> Map<String, T> byName(List<String> names, IntFunction<T> value) {
        Map<String, T> values = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            values.put(names.get(i), value.apply(i));
        }
        return values;
    }

    private static Map<String, Long> withoutZeros(Map<String, Long> counts) {
        counts.values().removeIf(count -> count == 0);
        return counts;
    }
}

package org.sluice.pipelines.read;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.pipelines.columns.ColumnKind;
import org.sluice.pipelines.columns.ColumnRules;
import org.sluice.pipelines.columns.ColumnValues;
import org.sluice.pipelines.select.ConstantFilter;
import org.sluice.pipelines.table.Cells;

/** Checks a plan, which knew only the first rows, against all the training rows that it gave. */
final class Review {
    private static final String ROUNDED_AWAY = "lost to rounding: its values differ too little for a float";

    private final ReadPlan plan;
    private final Set<Integer> kept;
    private final Dataset data;
    private final InexactNumbers inexact;

    /** {@code data} has the classes as they are labelled. */
    Review(ReadPlan plan, ReadChoices options, Dataset data, InexactNumbers inexact) {
        this.plan = plan;
        this.data = data;
        this.inexact = inexact;
        kept = options.keep().stream().map(name -> column(Cells.strip(name))).collect(Collectors.toSet());
    }

    Optional<ReadPlan> betterPlan() {
        Map<String, String> reasons = new LinkedHashMap<>(ColumnRules.afterReading(data, plan.unvouched()));
        ReadPlan better = plan;
        for (int j = 0; j < data.width(); j++) {
            Feature feature = data.features().get(j);
            if (inexact.lostToRounding(j, data.column(j)) && ConstantFilter.isConstant(data.column(j))) {
                reasons.putIfAbsent(feature.name(), ROUNDED_AWAY);
            }
            if (feature.categorical()
                    && !ReadPlan.declaresCategory(plan.layouts(), plan.profile(), feature.name())
                    && ColumnValues.of(feature, data.column(j)).isNumbersWithStrayWords()) {
                // Reading it as numbers names the line of the first word.
                better = better.withKind(feature.name(), ColumnKind.NUMBER);
            }
        }
        reasons.keySet().removeIf(name -> kept.contains(column(name)));
        better = better.without(reasons);
        return better.inputs().equals(plan.inputs()) ? Optional.empty() : Optional.of(better);
    }

    Optional<String> roundingNote() {
        String names = IntStream.range(0, data.width())
                .filter(j -> inexact.lostToRounding(j, data.column(j)))
                .mapToObj(j -> Cells.shown(data.features().get(j).name()))
                .collect(Collectors.joining(", "));
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Small differences in " + names
                                + " are lost to rounding, since a float holds seven digits. Subtract a constant from the values to keep them.");
    }

    private int column(String name) {
        return plan.layouts().getFirst().indexOf(name);
    }
}

package org.sluice.pipelines.read;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.sluice.core.InputException;
import org.sluice.pipelines.columns.ColumnKind;
import org.sluice.pipelines.columns.LabelColumns;
import org.sluice.pipelines.table.Cells;

/** Where each cell of one table goes. */
final class Routes {
    static final int NUMBER = 1;
    static final int CATEGORY = 2;
    static final int TCP_FLAG = 4;
    static final int LABEL = 8;
    static final int GROUP = 16;
    static final int TIME = 32;

    /** Says whether a row is an attack, beside a label that says which. */
    static final int VERDICT = 64;

    final ReadPlan plan;
    final Layout layout;
    /** For each column, the bits above. */
    final int[] roles;
    /** For each column, the feature that it fills. */
    final int[] features;
    /** For each column, its place among the six TCP flags, or among the parts of the timestamp. */
    final int[] places;
    /** For each TCP flag, the feature that it fills, or -1. */
    final int[] flagFeatures;

    final int timeParts;

    /** The columns whose text is kept beside each row. */
    final int[] carried;

    Routes(ReadPlan plan, Layout layout, List<String> carried) {
        this.carried = layout.columnsToCarry(carried);
        this.plan = plan;
        this.layout = layout;
        int width = layout.table().width();
        roles = new int[width];
        features = new int[width];
        places = new int[width];
        Arrays.fill(features, -1);
        for (int feature = 0; feature < plan.inputs().size(); feature++) {
            ReadPlan.Input input = plan.inputs().get(feature);
            int column = layout.indexOf(input.name());
            layout.requireUnique(layout.names().get(column));
            if (features[column] >= 0) {
                throw new InputException(layout.table().source().name() + " has one column for both "
                        + Cells.shown(input.name()) + " and "
                        + Cells.shown(plan.inputs().get(features[column]).name()) + ". Give it a column for each.");
            }
            roles[column] = input.kind() == ColumnKind.CATEGORY ? CATEGORY : NUMBER;
            features[column] = feature;
        }
        int[] flags =
                layout.profile().tcpFlags().stream().mapToInt(layout::indexOf).toArray();
        flagFeatures = Arrays.stream(flags)
                .map(column -> column < 0 ? -1 : features[column])
                .toArray();
        for (int place = 0; place < flags.length; place++) {
            if (flags[place] >= 0) {
                roles[flags[place]] = TCP_FLAG;
                places[flags[place]] = place;
            }
        }
        if (plan.group() != null) {
            roles[layout.indexOf(plan.group())] |= GROUP;
        }
        int[] time = plan.label() == null ? new int[0] : Timeline.columns(layout, plan.ignored());
        timeParts = time.length;
        for (int place = 0; place < time.length; place++) {
            roles[time[place]] |= TIME;
            places[time[place]] = place;
        }
        if (plan.hasLabelColumn()) {
            int label = layout.indexOf(Objects.requireNonNull(plan.label()));
            roles[label] |= LABEL;
            new LabelColumns(layout.names(), name -> layout.sample(layout.indexOf(name)))
                    .verdictBeside(layout.names().get(label))
                    .ifPresent(name -> roles[layout.indexOf(name)] |= VERDICT);
        }
    }
}

package org.sluice.experiments.protocol;

import java.util.List;
import java.util.Optional;
import org.sluice.core.InputException;
import org.sluice.core.data.Dataset;
import org.sluice.core.metrics.Metric;

/**
 * Decides which rows a study learns from and which it is scored on. Assign your own to {@code Study.protocol}, or name its
 * class in {@code META-INF/services/org.sluice.experiments.protocol.Protocol} and give its {@link #name()} to {@code
 * --split}.
 */
@FunctionalInterface
public interface Protocol {
    /** The name of one that gives none. */
    String UNNAMED = "own";

    /**
     * {@return the cases of one repeat} The same arguments must give the same cases.
     * @param rows a dataset's raw rows, from which the cases' rows are selected
     * @param repeat the repeat's number and seeds
     */
    List<Case> cases(Dataset rows, Repeat repeat);

    /** {@return what results call it, as {@code --split} would} */
    default String name() {
        return UNNAMED;
    }

    /** {@return what searches optimise and models are ranked by, unless the study says} */
    default Metric objective() {
        return Metric.BALANCED_ACCURACY;
    }

    /** {@return a column whose values the rows should carry as {@code Tag.GROUP}} It is then no feature. */
    default Optional<String> groupColumn() {
        return Optional.empty();
    }

    /** {@return whether data without {@code Tag.TIME} is refused} */
    default boolean needsTime() {
        return needsEachFlow();
    }

    /**
     * {@return whether it is given each flow with its real time, as by {@code Flows.eachFlow}, and merges duplicates
     * itself}
     */
    default boolean needsEachFlow() {
        return false;
    }

    /**
     * {@return what this becomes for a dataset with test files of its own} By default those are refused.
     * @param test the test files' rows
     */
    default Protocol testedOn(Dataset test) {
        throw new InputException("The protocol '" + name() + "' chooses its own test rows, so it cannot take --test.");
    }

    /**
     * {@return if it ignores time, its counterpart that does not} Data with timestamps gets one more score from that.
     */
    default Optional<Protocol> inTimeOrder() {
        return Optional.empty();
    }
}

package org.sluice.core.detect;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * Why a flow was flagged.
 *
 * @param reasons the strongest first; a column that did not help to flag the flow is none
 * @param stage for a cascade, the stage that claimed the flow, from 1
 */
public record Explanation(List<Reason> reasons, OptionalInt stage) {
    /**
     * One input column's part in an alert.
     *
     * @param column the column's name
     * @param value the flow's; empty if it is missing
     * @param usual that of benign training rows
     * @param share of all that the columns added to the suspicion
     */
    public record Reason(String column, String value, String usual, double share) {
        /** {@return the column, its value and its usual value, in words} */
        public String text() {
            return column + "=" + shown(value) + " (usually " + shown(usual) + ")";
        }

        private static String shown(String value) {
            return value.isEmpty() ? "missing" : value;
        }
    }

    /** {@return the reasons on one line} */
    public String text() {
        return reasons.stream().map(Reason::text).collect(Collectors.joining("; "));
    }
}

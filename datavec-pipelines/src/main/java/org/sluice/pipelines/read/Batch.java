package org.sluice.pipelines.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sluice.pipelines.columns.ColumnKind;
import org.sluice.pipelines.table.Cells;
import org.sluice.pipelines.table.RowProblem;
import org.sluice.pipelines.table.Skip;

/** The parsed rows of one part of a table. Arrays may be longer than {@link #rows}; codes are the batch's own. */
final class Batch {
    final Layout layout;
    final int file;
    final float[][] columns;
    /** For each feature; empty for a number. */
    final Words[] levels;

    final Words labelTexts = Words.asWritten();
    final Map<Skip, Long> skipped = new EnumMap<>(Skip.class);
    int rows;
    int[] labels = new int[0];
    /** For each row, a hash of its features as floats, then one of them as doubles. */
    long[] hashes = new long[0];

    /** Where each row starts, counted from the part's first line. */
    int[] startLines = new int[0];

    long @Nullable [] stamps;
    long @Nullable [] groups;

    /** For each row, its text in the {@link Routes#carried} columns. Empty without any. */
    final List<String[]> carried = new ArrayList<>();

    final InexactNumbers inexact;

    final OddCells odd;

    /** For each record whose cells are all empty, the number of rows before it. */
    final List<Integer> emptyRecords = new ArrayList<>();

    /** Whether so many stamps were unreadable that the rest were not tried. */
    boolean gaveUpOnStamps;

    /** The first that could not be read. */
    @Nullable
    String badStamp;

    long badStampLine;
    long lines;
    long linesBefore;
    boolean endsAbruptly;

    @Nullable
    RowProblem problem;

    Batch(Routes routes, int file, int capacity) {
        layout = routes.layout;
        this.file = file;
        List<ReadPlan.Input> inputs = routes.plan.inputs();
        columns = new float[inputs.size()][0];
        odd = new OddCells(inputs.size());
        inexact = new InexactNumbers(inputs.size());
        Words none = Words.asWritten();
        levels = new Words[inputs.size()];
        for (int feature = 0; feature < levels.length; feature++) {
            ReadPlan.Input input = inputs.get(feature);

            levels[feature] = input.kind() == ColumnKind.CATEGORY ? Words.ofCategory(input) : none;
        }
        stamps = routes.timeParts > 0 ? new long[0] : null;
        groups = routes.plan.group() != null ? new long[0] : null;
        resize(capacity);
    }

    /** The rows that have each level of a category. */
    int[] rowsOfLevels(int feature) {
        int[] counts = new int[levels[feature].texts().size()];
        for (int row = 0; row < rows; row++) {
            counts[(int) columns[feature][row]]++;
        }
        return counts;
    }

    int lineInFile(int row) {
        return (int) Math.min(linesBefore + startLines[row], Integer.MAX_VALUE);
    }

    String place(long line) {
        return layout.table().place(linesBefore + line);
    }

    /** The fault, after its line and column. */
    String describe(RowProblem fault) {
        int column = fault.column();
        List<String> written = layout.table().header().isEmpty()
                ? layout.names()
                : layout.table().header();
        String cell = column < 0 ? "" : ", column " + (column + 1) + " (" + Cells.shown(written.get(column)) + ")";
        return place(fault.line()) + cell + ": " + fault.getMessage();
    }

    void resize(int capacity) {
        for (int feature = 0; feature < columns.length; feature++) {
            columns[feature] = Arrays.copyOf(columns[feature], capacity);
        }
        labels = Arrays.copyOf(labels, capacity);
        hashes = Arrays.copyOf(hashes, 2 * capacity);
        startLines = Arrays.copyOf(startLines, capacity);
        stamps = stamps == null ? null : Arrays.copyOf(stamps, capacity);
        groups = groups == null ? null : Arrays.copyOf(groups, capacity);
    }
}

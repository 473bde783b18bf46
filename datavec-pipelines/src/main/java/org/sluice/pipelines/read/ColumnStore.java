package org.sluice.pipelines.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sluice.core.Parallel;
import org.sluice.core.data.Feature;
import org.sluice.pipelines.columns.ColumnKind;
import org.sluice.pipelines.table.Limits;

/** Holds the chosen rows of many batches, and at the end joins them one column at a time, to need little more memory. */
final class ColumnStore {
    private static final float[] FREED = new float[0];

    /** {@code rows} are the ones to keep; null keeps the first {@code count}. */
    private record Piece(float[][] columns, int[][] levelIds, int @Nullable [] rows, int count) {}

    /** Joined columns. Category codes follow the alphabet, whatever the order of the rows. */
    record Joined(List<Feature> features, float[][] columns) {}

    private final List<ReadPlan.Input> inputs;
    private final List<Map<String, Integer>> levelIds;
    private final List<Piece> pieces = new ArrayList<>();
    private int rows;

    ColumnStore(List<ReadPlan.Input> inputs) {
        this.inputs = inputs;
        levelIds = inputs.stream()
                .<Map<String, Integer>>map(input -> new HashMap<>())
                .toList();
    }

    int rows() {
        return rows;
    }

    /** Keeps the batch's {@code chosen} rows, which ascend. */
    void add(Batch batch, int[] chosen) {
        int[][] ids = new int[inputs.size()][];
        for (int feature = 0; feature < ids.length; feature++) {
            if (inputs.get(feature).kind() == ColumnKind.CATEGORY) {
                ids[feature] = idsOfLevels(batch, feature, chosen);
            }
        }
        boolean compact = chosen.length < batch.rows / 2;
        if (compact) {
            Arrays.setAll(
                    batch.columns, feature -> gather(batch.columns[feature], chosen, new float[chosen.length], 0));
        }
        pieces.add(
                new Piece(batch.columns, ids, compact || chosen.length == batch.rows ? null : chosen, chosen.length));
        rows += chosen.length;
    }

    Joined join() {
        float[][] columns = new float[inputs.size()][];
        List<Feature> features = Parallel.map(inputs.size(), feature -> {
            columns[feature] = new float[rows];
            return new Feature(inputs.get(feature).name(), fill(feature, columns[feature]));
        });
        return new Joined(features, columns);
    }

    /** Only texts of chosen rows become levels: a repeated header also leaves its words in the batch. */
    private int[] idsOfLevels(Batch batch, int feature, int[] chosen) {
        List<String> texts = batch.levels[feature].texts();
        Map<String, Integer> known = levelIds.get(feature);
        int[] ids = new int[texts.size()];
        Arrays.fill(ids, -1);
        float[] codes = batch.columns[feature];
        for (int row : chosen) {
            int code = (int) codes[row];
            if (ids[code] < 0) {
                ids[code] = known.computeIfAbsent(texts.get(code), text -> known.size());
            }
        }
        return ids;
    }

    /** The first feature with more values than a category can have. */
    OptionalInt overfull() {
        return IntStream.range(0, inputs.size())
                .filter(feature -> levelIds.get(feature).size() > Limits.CATEGORY_VALUES)
                .findFirst();
    }

    Set<String> levels(int feature) {
        return levelIds.get(feature).keySet();
    }

    private List<String> fill(int feature, float[] column) {
        List<String> levels = new ArrayList<>(levels(feature));
        levels.sort(null);
        int[] codeOfId = new int[levels.size()];
        for (int code = 0; code < codeOfId.length; code++) {
            codeOfId[Objects.requireNonNull(levelIds.get(feature).get(levels.get(code)))] = code;
        }
        int at = 0;
        for (Piece piece : pieces) {
            if (piece.rows() == null) {
                System.arraycopy(piece.columns()[feature], 0, column, at, piece.count());
            } else {
                gather(piece.columns()[feature], piece.rows(), column, at);
            }
            piece.columns()[feature] = FREED;
            int[] ids = piece.levelIds()[feature];
            for (int row = at; ids != null && row < at + piece.count(); row++) {
                column[row] = codeOfId[ids[(int) column[row]]];
            }
            at += piece.count();
        }
        return levels;
    }

    private static float[] gather(float[] values, int[] rows, float[] target, int at) {
        for (int i = 0; i < rows.length; i++) {
            target[at + i] = values[rows[i]];
        }
        return target;
    }
}

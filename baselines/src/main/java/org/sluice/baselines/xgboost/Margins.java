package org.sluice.baselines.xgboost;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.sluice.baselines.math.Scores;
import org.sluice.baselines.tree.Splits;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;

/** The class margins of some rows, to which trees are added. */
final class Margins {
    private static final int BLOCK = 256;
    /** Up to this size, testing every split on whole vectors of rows beats sending each row down its own path. */
    private static final int SMALL_TREE_NODES = 255;

    /** A block costs as much however few rows it has, as when flows arrive one by one. */
    private static final int FEW_ROWS = 12;

    private final Dataset rows;
    private final int classes;
    /** By block, class and row. */
    private final float[][][] margins;

    Margins(Dataset rows, float[] intercepts) {
        this.rows = rows;
        classes = intercepts.length;
        margins = new float[(rows.rows() + BLOCK - 1) / BLOCK][classes][BLOCK];
        for (float[][] block : margins) {
            for (int label = 0; label < classes; label++) {
                Arrays.fill(block[label], intercepts[label]);
            }
        }
    }

    void add(List<BoostedTree> trees) {
        if (rows.rows() <= FEW_ROWS) {
            addRowByRow(trees);
            return;
        }
        Parallel.forRanges(margins.length, 8, (first, last) -> {
            Block block = new Block(rows.width());
            for (int index = first; index < last; index++) {
                block.load(rows, index * BLOCK);
                for (BoostedTree tree : trees) {
                    block.add(tree, margins[index][tree.label()]);
                }
            }
        });
    }

    private void addRowByRow(List<BoostedTree> trees) {
        for (int row = 0; row < rows.rows(); row++) {
            float[] values = rows.rowMajor(row, row + 1);
            for (BoostedTree tree : trees) {
                margins[0][tree.label()][row] += tree.values()[tree.splits().leafOf(values)];
            }
        }
    }

    float[] probabilities() {
        float[] values = new float[Math.multiplyExact(rows.rows(), classes)];
        Parallel.forRanges(rows.rows(), BLOCK, (from, to) -> {
            for (int row = from; row < to; row++) {
                for (int label = 0; label < classes; label++) {
                    values[row * classes + label] = margins[from / BLOCK][label][row - from];
                }
                Scores.softmax(values, row * classes, classes);
            }
        });
        return values;
    }

    /** A copy of some rows, small enough to stay in the cache while all trees pass over it. */
    private static final class Block {
        private final float[][] columns;
        private final int[] order = Indices.range(0, BLOCK);
        private final int[] spare = new int[BLOCK];
        private final List<float[]> outputs = new ArrayList<>();

        Block(int width) {
            columns = new float[width][BLOCK];
        }

        void load(Dataset rows, int from) {
            for (int feature = 0; feature < columns.length; feature++) {
                System.arraycopy(rows.column(feature), from, columns[feature], 0, Math.min(BLOCK, rows.rows() - from));
            }
        }

        void add(BoostedTree tree, float[] margins) {
            if (tree.splits().size() <= SMALL_TREE_NODES) {
                SelectKernel.add(evaluate(tree, 0, 0), margins);
                return;
            }
            tree.splits().route(columns, order, spare, (node, reached, from, to) -> {
                if (tree.splits().isLeaf(node)) {
                    for (int i = from; i < to; i++) {
                        margins[reached[i]] += tree.values()[node];
                    }
                }
            });
        }

        /** What the subtree gives each row. Outputs before {@code slot} are in use. */
        private float[] evaluate(BoostedTree tree, int node, int slot) {
            if (slot == outputs.size()) {
                outputs.add(new float[BLOCK]);
            }
            Splits splits = tree.splits();
            float[] values = tree.values();
            float[] out = outputs.get(slot);
            if (splits.isLeaf(node)) {
                Arrays.fill(out, values[node]);
                return out;
            }
            float[] column = columns[splits.feature(node)];
            float threshold = splits.threshold(node);
            int right = splits.right(node);
            if (splits.isLeaf(node + 1)) {
                SelectKernel.setLeft(column, threshold, values[node + 1], evaluate(tree, right, slot));
            } else if (splits.isLeaf(right)) {
                SelectKernel.setRight(column, threshold, values[right], evaluate(tree, node + 1, slot));
            } else {
                SelectKernel.copyRight(
                        column, threshold, evaluate(tree, node + 1, slot), evaluate(tree, right, slot + 1));
            }
            return out;
        }
    }
}

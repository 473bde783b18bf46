package org.sluice.pipelines.sample;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.sluice.core.InputException;
import org.sluice.core.Parallel;
import org.sluice.core.Seeds;
import org.sluice.core.data.Dataset;

/**
 * SMOTE (Chawla et al. 2002): brings each smaller class up to {@code rows} rows with points between a row and one of
 * its {@code k} nearest neighbours in the class. With categories it is SMOTE-NC: a new row takes the value that is
 * commonest among those neighbours.
 *
 * <p>A class of k rows or fewer uses all its other rows, and a class of one row is repeated. New rows come last, and
 * carry their parent's weight and tags.
 *
 * @param rows the size that smaller classes grow to
 * @param k the number of neighbours, at least 1
 */
public record Smote(int rows, int k) implements Sampler {
    /** Refuses fewer than one neighbour. */
    public Smote {
        if (k < 1) {
            throw new InputException("SMOTE needs at least 1 neighbour, not " + k + ".");
        }
    }

    @Override
    public Dataset resample(Dataset train, long seed) {
        train.requireTrainable();
        train.requireFinite();
        int[][] byClass = train.rowsByClass();
        int[] parents = new RandomOverSampler(rows).rowsOf(train, seed);
        Dataset grown = train.select(parents);
        float[][] columns = grown.columns();
        int start = train.rows();
        for (int label = 0; label < byClass.length; label++) {
            int[] members = byClass[label];
            int added = members.length == 0 ? 0 : Math.max(0, rows - members.length);
            if (added > 0 && members.length > 1) {
                int[] own = Arrays.stream(parents, start, start + added)
                        .map(row -> Arrays.binarySearch(members, row))
                        .toArray();
                long classSeed = Seeds.derive(
                        Seeds.derive(seed, "smote"), train.classes().get(label));
                move(train.select(members).dense(), own, columns, start, classSeed);
            }
            start += added;
        }
        return grown.withColumns(train.features(), columns);
    }

    /** Moves the copies of {@code parents}, which begin at row {@code start}, towards their neighbours. */
    private void move(Dataset members, int[] parents, float[][] columns, int start, long seed) {
        int count = Math.min(k, members.rows() - 1);
        int[][] neighbours = ClassNeighbours.of(members, parents, count);
        SplittableRandom random = new SplittableRandom(seed);
        int[] partners = new int[parents.length];
        double[] steps = new double[parents.length];
        for (int i = 0; i < parents.length; i++) {
            partners[i] = neighbours[parents[i]][random.nextInt(count)];
            steps[i] = random.nextDouble();
        }
        Parallel.forEach(members.width(), feature -> {
            float[] values = members.column(feature);
            float[] target = columns[feature];
            if (members.features().get(feature).categorical()) {
                SplittableRandom ties = new SplittableRandom(Seeds.derive(seed, feature));
                int[] votes = new int[members.features().get(feature).levels().size()];
                for (int i = 0; i < parents.length; i++) {
                    target[start + i] = commonest(values, neighbours[parents[i]], votes, ties);
                }
            } else {
                for (int i = 0; i < parents.length; i++) {
                    double from = values[parents[i]];
                    target[start + i] = (float) (from + steps[i] * (values[partners[i]] - from));
                }
            }
        });
    }

    /** {@code votes} is all zeros before and after. */
    private static int commonest(float[] codes, int[] voters, int[] votes, SplittableRandom ties) {
        int best = 0;
        int most = 0;
        int tied = 0;
        for (int voter : voters) {
            int code = (int) codes[voter];
            if (++votes[code] > most) {
                most = votes[code];
                best = code;
                tied = 1;
            } else if (votes[code] == most && ties.nextInt(++tied) == 0) {
                best = code;
            }
        }
        for (int voter : voters) {
            votes[(int) codes[voter]] = 0;
        }
        return best;
    }
}

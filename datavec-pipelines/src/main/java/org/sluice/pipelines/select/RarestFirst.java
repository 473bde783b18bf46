package org.sluice.pipelines.select;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Indices;

/**
 * The selection that Bulavas et al. propose as future work. An overall score is ruled by the large classes; here the
 * classes take turns, rarest first, and each takes the remaining feature that best tells it from all other rows (by
 * ANOVA F), until there are {@code k}.
 *
 * @param k how many features to keep
 */
public record RarestFirst(int k) implements Selector {
    @Override
    public int[] select(Dataset train) {
        List<List<ClassSums>> sums = ClassSums.of(train);
        int[] sizes = train.classCounts();
        int[] turns = Arrays.stream(Indices.sortedBy(sizes.length, label -> sizes[label]))
                .filter(label -> sizes[label] > 0)
                .limit(k)
                .toArray();
        List<int[]> wishes = Parallel.map(turns.length, turn -> {
            double[] scores = sums.stream()
                    .mapToDouble(feature -> ClassSums.best(
                            feature, column -> column.againstRest(turns[turn]).anovaF()))
                    .toArray();
            return Indices.sortedBy(scores.length, j -> -scores[j]);
        });
        BitSet taken = new BitSet();
        for (int turn = 0; turn < Math.min(k, train.width()); turn++) {
            taken.set(Arrays.stream(wishes.get(turn % turns.length))
                    .filter(j -> !taken.get(j))
                    .findFirst()
                    .orElseThrow());
        }
        return taken.stream().toArray();
    }
}

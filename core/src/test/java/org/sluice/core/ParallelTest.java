package org.sluice.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
    @Test
    void nestedLoopsShareTheBudget() {
        assertThat(Parallel.withThreads(6, () -> Parallel.map(2, i -> Parallel.threads())))
                .containsExactly(3, 3);
        assertThat(Parallel.withThreads(2, () -> Parallel.map(5, i -> Parallel.threads())))
                .containsOnly(1);
    }

    @Test
    void rangesCoverEachRowOnce() {
        int[] visits = new int[1001];
        Parallel.forRanges(
                visits.length, 100, (from, to) -> IntStream.range(from, to).forEach(row -> visits[row]++));
        assertThat(visits).containsOnly(1);
    }

    @Test
    void theFirstFailureIsThrownAsItWas() {
        assertThatThrownBy(() -> Parallel.withThreads(
                        4,
                        () -> Parallel.map(100, i -> {
                            if (i >= 10) {
                                throw new InputException("row " + i);
                            }
                            return i;
                        })))
                .isInstanceOf(InputException.class)
                .hasMessage("row 10");
    }
}

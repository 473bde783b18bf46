package org.sluice.cascade.chain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.sluice.cascade.Problems;
import org.sluice.core.data.Indices;
import org.sluice.core.data.SwapNoise;

class NoisyCopiesTest {
    @Test
    void eachMemberHasItsOwnSetUntilTheSetsRunOut() {
        NoisyCopies copies = new NoisyCopies(new int[][] {{}, Indices.range(100, 130)});
        assertThat(copies.forMember(1, 1, 2, 1000)).containsExactly(Indices.range(106, 112));
        assertThat(copies.forMember(6, 1, 2, 4)).containsExactly(106, 107, 108);
        assertThat(copies.forMember(0, 0, 50, 1000)).isEmpty();
    }

    @Test
    void realRowsKeepMostOfTheCost() {
        NoisyCopies copies = new NoisyCopies(new int[][] {{}, Indices.range(100, 130)});
        assertThat(new double[] {copies.realShare(0, 5), copies.realShare(1, 2), copies.realShare(1, 18)})
                .containsExactly(1, 0.6, 0.75);
    }

    @Test
    void veryManyClassesAndFeaturesGetFewerCopiesAndANote() {
        List<String> notes = new ArrayList<>();
        SwapNoise asked = new SwapNoise(600, 0.2);
        assertThat(NoisyCopies.withinMemory(asked, Problems.of(1, 400, 100, 1, x -> 0), notes::add))
                .isEqualTo(asked);
        assertThat(NoisyCopies.withinMemory(asked, Problems.of(1, 1000, 100, 1, x -> 0), notes::add)
                        .rows())
                .isEqualTo(268);
        assertThat(notes).singleElement().asString().contains("268 rows, not 600");
    }
}

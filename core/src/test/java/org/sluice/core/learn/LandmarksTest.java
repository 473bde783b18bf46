package org.sluice.core.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;
import org.sluice.core.neighbours.Neighbours;

class LandmarksTest {
    private static Dataset rows(float[] sizes, float[] services) {
        Schema schema = Schema.of(
                List.of(Feature.number("size"), new Feature("service", List.of("a", "b", "c", "d"))), List.of("any"));
        return Dataset.of(schema, new float[][] {sizes, services}, new int[sizes.length]);
    }

    private static final Dataset POINTS = rows(new float[] {0, 1}, new float[] {0, 0});

    @Test
    void aNumberCountsInItsSpreadsAndACategoryAsEqualOrNot() {
        Neighbours nearest = Landmarks.of(POINTS, POINTS, 0.1)
                .nearest(rows(new float[] {0.3f, 1, 1, 1, Float.MAX_VALUE}, new float[] {0, 0, 1, 3, 0}), 1);
        assertThat(nearest.indices()).startsWith(0, 1, 1, 1);
        // 0.4 for a spread, which is the deviation and a tenth of the range.
        assertThat(nearest.distances())
                .containsExactly(new float[] {0.3f * 0.4f / 0.6f, 0, 4, 4, 1e6f - 0.4f / 0.6f}, within(1e-6f));
    }

    @Test
    void heldOutRowsAreRefused() {
        assertThatThrownBy(() -> Landmarks.of(POINTS.heldOut(), POINTS, 0.1)).hasMessageContaining("held out");
    }

    @Test
    void someLandmarksAreNeverNearerThanAllOfThem() {
        Dataset points = rows(new float[] {0, 5, 9}, new float[] {0, 1, 2});
        Landmarks all = Landmarks.of(points, points, 1);
        Dataset queries = rows(new float[] {0, 0, 0, 0}, new float[] {0, 1, 2, 3});
        float[] exact = all.nearest(queries, 1).distances();
        float[] bound = all.movedTo(points.slice(0, 1)).nearest(queries, 1).distances();
        for (int row = 0; row < exact.length; row++) {
            assertThat(bound[row]).isGreaterThanOrEqualTo(exact[row]);
        }
        assertThat(bound[3]).isEqualTo(exact[3]);
    }
}

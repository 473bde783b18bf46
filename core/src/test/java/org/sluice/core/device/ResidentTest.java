package org.sluice.core.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;

class ResidentTest {
    private static final Device CARD = new Device(0);
    private static final float[] WEIGHTS = {1, 1};

    private final List<Integer> freed = new ArrayList<>();
    private final Resident<Integer> resident = new Resident<>(freed::add);
    private final AtomicInteger uploads = new AtomicInteger();
    private final Dataset rows = rows();

    private static Dataset rows() {
        return Dataset.of(
                Schema.of(List.of(Feature.number("x")), List.of("a", "b")), new float[][] {{1, 2}}, new int[] {0, 1});
    }

    private int copyOf(Dataset data, float[] weights, Device device) {
        return resident.use(data, weights, device, uploads::incrementAndGet, copy -> copy);
    }

    @Test
    void onlyTheSameRowsLabelsWeightsAndCardShareACopy() {
        assertThat(copyOf(rows, WEIGHTS, CARD)).isEqualTo(1);
        assertThat(copyOf(rows.withLabels(rows.classes(), new int[] {0, 1}), WEIGHTS.clone(), CARD))
                .isEqualTo(1);
        assertThat(copyOf(rows.withLabels(rows.classes(), new int[] {1, 0}), WEIGHTS, CARD))
                .isEqualTo(2);
        assertThat(copyOf(rows, new float[] {1, 2}, CARD)).isEqualTo(3);
        assertThat(copyOf(rows, WEIGHTS, new Device(1))).isEqualTo(4);
        assertThat(copyOf(rows(), WEIGHTS, CARD)).isEqualTo(5);
    }

    @Test
    void aCopyServesOneFitAtATime() {
        copyOf(rows, WEIGHTS, CARD);

        int inner = resident.use(rows, WEIGHTS, CARD, uploads::incrementAndGet, copy -> copyOf(rows, WEIGHTS, CARD));

        assertThat(inner).isEqualTo(2);
    }

    @Test
    void aFailedFitEmptiesItsCardAndTheCpuKeepsNothing() {
        copyOf(rows, WEIGHTS, CARD);
        copyOf(rows, WEIGHTS, new Device(1));
        copyOf(rows, WEIGHTS, Device.CPU);

        assertThatThrownBy(() -> resident.use(rows, new float[2], CARD, uploads::incrementAndGet, copy -> {
                    throw new IllegalStateException("full");
                }))
                .hasMessage("full");

        assertThat(freed).containsExactly(3, 4, 1);
    }

    @Test
    void theLeastRecentlyUsedCopiesMakeRoom() {
        IntStream.range(0, 18).forEach(i -> copyOf(rows, new float[] {i, 1}, CARD));

        assertThat(freed).containsExactly(1, 2);
    }
}

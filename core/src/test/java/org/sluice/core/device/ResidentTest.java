package org.sluice.core.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Feature;
import org.sluice.core.data.Schema;

class ResidentTest {
    private static final Device CARD = new Device(0);
    private static final float[] WEIGHTS = {1, 1};

    private final List<Integer> freed = new ArrayList<>();
    private final Resident resident = new Resident(() -> 1000);
    private final AtomicInteger uploads = new AtomicInteger();
    private final Dataset rows = rows();

    private static Dataset rows() {
        return Dataset.of(
                Schema.of(List.of(Feature.number("x")), List.of("a", "b")), new float[][] {{1, 2}}, new int[] {0, 1});
    }

    private Resident.Upload<Integer> upload(long bytes) {
        return new Resident.Upload<>("rows", bytes, uploads::incrementAndGet, freed::add);
    }

    private int copyOf(Dataset data, float[] weights, Device device) {
        return resident.use(data, weights, device, upload(1), copy -> copy);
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

        int inner = resident.use(rows, WEIGHTS, CARD, upload(1), copy -> copyOf(rows, WEIGHTS, CARD));

        assertThat(inner).isEqualTo(2);
    }

    @Test
    void aFailedFitEmptiesItsCardAndTheCpuKeepsNothing() {
        copyOf(rows, WEIGHTS, CARD);
        copyOf(rows, WEIGHTS, new Device(1));
        copyOf(rows, WEIGHTS, Device.CPU);

        assertThatThrownBy(() -> resident.use(rows, new float[2], CARD, upload(1), copy -> {
                    throw new IllegalStateException("full");
                }))
                .hasMessage("full");

        assertThat(freed).containsExactly(3, 4, 1);
    }

    @Test
    void anotherFormOfTheSameRowsIsAnotherCopy() {
        copyOf(rows, WEIGHTS, CARD);

        int other = resident.use(
                rows,
                WEIGHTS,
                CARD,
                new Resident.Upload<>("other", 1, uploads::incrementAndGet, freed::add),
                copy -> copy);

        assertThat(other).isEqualTo(2);
    }

    @Test
    void idleCopiesOnAnyCardGoBeforeANewOneWouldPassTheLimit() {
        resident.use(rows, WEIGHTS, new Device(1), upload(400), copy -> copy);
        resident.use(rows, WEIGHTS, new Device(2), upload(400), copy -> copy);

        List<Integer> freedBeforeTheFit = resident.use(rows, WEIGHTS, CARD, upload(400), copy -> List.copyOf(freed));
        resident.use(rows, new float[2], CARD, upload(1001), copy -> copy);

        assertThat(freedBeforeTheFit).containsExactly(1);
        assertThat(freed).containsExactly(1, 2, 3, 4);
    }

    @Test
    void failuresLoseNoCopyAndNoBytes() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 500; i++) {
            int fault = random.nextInt(8);
            Resident.Upload<Integer> upload = new Resident.Upload<>(
                    "rows",
                    300,
                    () -> fault == 0 ? Math.toIntExact(Long.MAX_VALUE) : uploads.incrementAndGet(),
                    freed::add);
            catchThrowable(() -> resident.use(
                    rows,
                    new float[] {random.nextInt(5), 1},
                    new Device(random.nextInt(2)),
                    upload,
                    copy -> copy / (fault - 1)));
            assertThat(uploads.get() - freed.size()).isBetween(0, 3);
        }

        resident.use(rows, new float[] {9, 9}, CARD, upload(1000), copy -> copy);

        assertThat(freed).doesNotHaveDuplicates().hasSize(uploads.get() - 1).doesNotContain(uploads.get());
    }

    @ParameterizedTest
    @CsvSource({
        // submit --mem 16G, then the same with -Xmx15g, a whole node, a small job and a container.
        "12288, 512000, 16384, 2048",
        "15360, 512000, 16384, 0",
        "12288, 512000, 0, 2048",
        "3072, 512000, 4096, 0",
        "12288, 14848, , 1024"
    })
    void copiesGetOnlyWhatTheHeapAndTheLibrariesLeave(long heap, long machine, String job, long mebibytes) {
        assertThat(HostMemory.forRows(heap << 20, machine << 20, job) >> 20).isEqualTo(mebibytes);
    }

    @Test
    void theLeastRecentlyUsedCopiesMakeRoom() {
        IntStream.range(0, 18).forEach(i -> copyOf(rows, new float[] {i, 1}, CARD));

        assertThat(freed).containsExactly(1, 2);
    }
}

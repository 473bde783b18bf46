package org.sluice.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.datavec.api.split.FileSplit;
import org.datavec.api.writable.Writable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sluice.core.Json;
import org.sluice.core.Monitor;
import org.sluice.core.Parallel;
import org.sluice.core.data.Dataset;
import org.sluice.core.data.Tag;

/** Reading many chunks, on the synthetic flows. */
class FlowsTest {
    private static final int ROWS = 20_000;

    @TempDir
    static Path folder;

    static Path file;
    static Flows flows;

    @BeforeAll
    static void generate() {
        file = folder.resolve("flows.csv");
        SyntheticFlows.write(file, ROWS, 1);
        flows = Flows.read(file);
    }

    @Test
    void syntheticFlowsHaveRareClassesDuplicatesAndInfinities() {
        Inspection found = Inspection.of(flows, null);
        assertThat(found.rows()).isEqualTo(ROWS);
        assertThat(found.features()).hasSize(78);
        assertThat(found.imbalanceRatio()).isGreaterThan(500);
        assertThat(found.duplicates()).isBetween(1_000L, 2_000L);
        assertThat(found.infiniteCells()).isNotEmpty();
    }

    @Test
    void threadsChangeNeitherTheFileNorItsReading() {
        Path again = folder.resolve("again.csv");
        for (int threads : new int[] {1, 5}) {
            Flows read = Parallel.withThreads(threads, () -> {
                SyntheticFlows.write(again, ROWS, 1);
                return Flows.read(again);
            });
            assertThat(read.account().files().get(0).checksum())
                    .isEqualTo(flows.account().files().get(0).checksum());
            Fixtures.assertSameRows(read.dataset(), flows.dataset());
        }
    }

    @Test
    void rowsAndCopiesAgreeWithASimpleReadOfTheText() throws IOException {
        Map<List<String>, Integer> copies = new LinkedHashMap<>();
        for (String line : Files.readAllLines(file).subList(1, ROWS + 1)) {
            List<String> cells = new ArrayList<>(List.of(line.split(",", -1)));
            cells.remove(2);
            copies.merge(cells, 1, Integer::sum);
        }
        Dataset data = flows.dataset();
        assertThat(data.tag(Tag.COPIES))
                .isEqualTo(copies.values().stream().mapToInt(count -> count).toArray());
        assertThat(Fixtures.labels(data))
                .isEqualTo(copies.keySet().stream().map(cells -> cells.get(78)).toList());
        float[] expected = new float[copies.size() * 78];
        int at = 0;
        for (List<String> cells : copies.keySet()) {
            for (String cell : cells.subList(0, 78)) {
                expected[at++] = (float) Double.parseDouble(cell);
            }
        }
        assertThat(Arrays.mismatch(data.rowMajor(0, data.rows()), expected)).isEqualTo(-1);
    }

    @Test
    void theStreamAndTheRecordReaderGiveEveryRecordInOrder() {
        Dataset all = flows.readTest(List.of(file), Monitor.SILENT).dataset();
        assertThat(all.isHeldOut()).isTrue();
        assertThat(all.tag(Tag.IN_TRAINING)).hasSize(ROWS).containsOnly(1);
        AtomicInteger done = new AtomicInteger();
        FlowStream.forEachChunk(List.of(file), all.schema(), Monitor.SILENT, chunk -> {
            int from = done.getAndAdd(chunk.rows());
            assertThat(Arrays.mismatch(chunk.rowMajor(0, chunk.rows()), all.rowMajor(from, done.get())))
                    .isEqualTo(-1);
        });
        assertThat(done).hasValue(ROWS);
        try (FlowRecordReader reader = SerializationUtils.roundtrip(new FlowRecordReader(all.schema()))) {
            reader.initialize(new FileSplit(file.toFile()));
            List<List<Writable>> records = reader.next(ROWS + 1);
            assertThat(IntStream.range(0, ROWS))
                    .allMatch(row -> records.get(row).get(2).toFloat() == all.value(row, 2));
            assertThat(reader.hasNext()).isFalse();
            reader.reset();
            assertThat(reader.next()).isEqualTo(records.get(0));
        }
    }

    @Test
    void theAccountSurvivesJson() {
        Path small = Fixtures.write(folder, "small.csv", "a,label\n1,x\n");
        ReadAccount account = Flows.read(small).account();
        Json.write(folder.resolve("account.json"), account);
        assertThat(Json.read(folder.resolve("account.json"), ReadAccount.class)).isEqualTo(account);
        assertThat(account.files())
                .containsExactly(new ReadAccount.InputFile(
                        small.toString(), "65db17d550424d08c06907472c3212cc432ec3e88876648a472e3b97fe35b305", 1));
    }
}
